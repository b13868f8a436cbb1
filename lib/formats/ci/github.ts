import { type Annotation, titleOf } from './annotation';

// A workflow command ends at a line end, and its properties at a comma or a colon.
const escapeData = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);

function workflowCommand(annotation: Annotation): string {
  const { level, file, line, message, accepted } = annotation;
  const properties = Object.entries({ file, line: file && line, title: titleOf(annotation) })
    .filter(([, value]) => value)
    .map(([name, value]) => `${name}=${escapeProperty(String(value))}`);
  return `::${level} ${properties.join(',')}::${escapeData(accepted ? `${message} Accepted: ${accepted}` : message)}\n`;
}

/** GitHub Actions workflow commands, which show as annotations on a pull request. */
export const renderGithub = (annotations: readonly Annotation[]): string =>
  annotations
    .filter(({ level }) => level !== 'pass')
    .map(workflowCommand)
    .join('');
