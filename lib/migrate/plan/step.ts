import { runsOf, scriptOf, standalone } from '../../rules/procedures/script';
import { shellWord } from '../../rules/procedures/shell';
import type { Procedure, Step } from '../../rules/procedures/types';
import type { Closing, PlanStep } from './types';

/** A step before its commands are put into the forms that people run. */
export interface Draft extends Pick<PlanStep, 'kind' | 'title' | 'detail'> {
  /** Each is one command line, so that no part of it runs after another has failed. */
  runs?: Step[][];
  undo?: Step;
  closes?: Closing;
}

const detailsOf = (steps: readonly Step[]): string | undefined =>
  [...new Set(steps.flatMap(({ detail }) => detail ?? []))].join(' ') || undefined;

/** A procedure's own steps: those that follow each other as one, and each that the reader takes by other means. */
export const draftsOf = (kind: Draft['kind'], { title, steps }: Pick<Procedure, 'title' | 'steps'>): Draft[] =>
  runsOf(steps).map(([first, ...rest]) =>
    first.commands.length
      ? { kind, title, detail: detailsOf([first, ...rest]), runs: [[first, ...rest]] }
      : { kind, title: first.title, detail: first.detail },
  );

/** Makes one step of neighbours that differ only in their commands. */
export function joined(drafts: readonly Draft[]): Draft[] {
  const result: Draft[] = [];
  for (const draft of drafts) {
    const last = result.at(-1);
    const isAlike = last?.kind === draft.kind && last.title === draft.title && last.detail === draft.detail;
    if (isAlike && last.runs && draft.runs && !draft.undo) last.runs = [...last.runs, ...draft.runs];
    else result.push({ ...draft });
  }
  return result;
}

/** With a `context`, every kubectl in the step goes to that cluster, whichever is current by then. */
export function toPlanStep(
  { kind, title, detail, runs = [], undo }: Draft,
  release: string,
  context?: string,
): PlanStep {
  const pin = context === undefined ? [] : [`kubectl() { command kubectl ${shellWord(`--context=${context}`)} "$@"; }`];
  const block = (steps: Step[]): string =>
    scriptOf([...pin.map((line) => ({ title: 'Choose the cluster.', commands: [line] })), ...steps], { spread: true });
  return {
    kind,
    release,
    title,
    detail,
    commands: runs.map((run) => standalone([...pin, ...run.flatMap(({ commands }) => commands)].join('; '))),
    script: runs.length ? block(runs.flat()) : undefined,
    undo: undo && block([undo]),
  };
}
