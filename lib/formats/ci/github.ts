import { groupBy } from '../../base/group';
import { counted, listOf } from '../../base/prose';
import { oneLine } from '../text/terminal';
import { type Annotation, placeName, titleOf } from './annotation';

/** GitHub shows this many annotations of each level for one step, and drops the rest without a word. */
const SHOWN = 10;

// A workflow command ends at a line end, and its properties at a comma or a colon.
const escapeData = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);

const textOf = ({ message, accepted }: Annotation): string => (accepted ? `${message} Accepted: ${accepted}` : message);

function workflowCommand(annotation: Annotation): string {
  const { level, file, line } = annotation;
  const properties = Object.entries({ file, line: file && line, title: titleOf(annotation) })
    .filter(([, value]) => value)
    .map(([name, value]) => `${name}=${escapeProperty(String(value))}`);
  return `::${level} ${properties.join(',')}::${escapeData(textOf(annotation))}`;
}

/** The copies of one change would use up the few annotations that are shown, so the first speaks for all. */
function onePerChange(annotations: readonly Annotation[]): Annotation[] {
  return [...groupBy(annotations, (annotation) => annotation.change ?? annotation).values()].map(
    ([first, ...others]) =>
      others.length ? { ...first, message: `${first.message} Also in ${listOf(others.map(placeName), 4)}.` } : first,
  );
}

function logLine(annotation: Annotation): string {
  const { level, file, line = 1 } = annotation;
  return oneLine(`${level}: ${file ? `${file}:${line}: ` : ''}${titleOf(annotation)}: ${textOf(annotation)}`);
}

/** Past the limit, the last annotation says how many are missing, and the log has them. */
function linesOfLevel(level: Annotation['level'], annotations: readonly Annotation[]): string[] {
  if (annotations.length <= SHOWN) return annotations.map(workflowCommand);
  const rest = annotations.slice(SHOWN - 1);
  const more = counted(rest.length, `more ${level}`);
  return [
    ...annotations.slice(0, SHOWN - 1).map(workflowCommand),
    `::${level} title=${more}::GitHub shows only ${SHOWN} of a level. This step's log lists the ${more}.`,
    ...rest.map(logLine),
  ];
}

/** GitHub Actions workflow commands, which show as annotations on a pull request. */
export function renderGithub(annotations: readonly Annotation[], summary: string): string {
  const byLevel = groupBy(annotations, ({ level }) => level);
  byLevel.delete('pass');
  const lines = [...byLevel].flatMap(([level, own]) => linesOfLevel(level, onePerChange(own)));
  return [...lines, `crdlog: ${oneLine(summary)}`].join('\n');
}
