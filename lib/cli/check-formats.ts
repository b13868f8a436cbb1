import { checkMarkdown } from '../formats/check-markdown';
import { checkRun } from '../formats/ci/check';
import type { CiFormat } from '../formats/ci/render';
import type { CheckReport } from '../migrate/types';
import { forCi } from './ci';

export const checkAs = (format: 'markdown' | CiFormat, report: CheckReport): string =>
  format === 'markdown' ? checkMarkdown(report) : forCi(format, checkRun(report));
