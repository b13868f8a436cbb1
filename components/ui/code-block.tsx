import clsx from 'clsx';
import type { ReactNode } from 'react';

interface CodeBlockProps {
  code: string;
  /** Tints the keys and comments. */
  yaml?: boolean;
  /** The offending line, counted from 1. */
  markedLine?: number;
  title?: ReactNode;
  /** Buttons beside the title. */
  actions?: ReactNode;
  footer?: ReactNode;
  className?: string;
}

function YamlLine({ text }: { text: string }): ReactNode {
  if (/^\s*#/.test(text)) return <span className="text-muted">{text}</span>;
  const [lead, indent, key] = /^([\s-]*)([\w./$@-]+)(?=:(\s|$))/.exec(text) ?? [''];
  return (
    <>
      {indent}
      <span className="text-accent">{key}</span>
      {text.slice(lead.length)}
    </>
  );
}

export function CodeBlock({ code, yaml, markedLine, title, actions, footer, className }: CodeBlockProps): ReactNode {
  const lines = code.replace(/\n$/, '').split('\n');
  return (
    <div className={clsx('min-w-0 overflow-hidden rounded-md border bg-subtle', className)}>
      {(title || actions) && (
        <div className="flex min-h-9 flex-wrap items-center gap-1 border-b py-1 pr-1 pl-3 text-muted text-xs">
          <span className="mr-auto font-medium">{title}</span>
          {actions}
        </div>
      )}
      <pre className="whitespace-pre-wrap py-2 font-mono text-xs leading-5 wrap-anywhere">
        {Array.from(lines.entries(), ([index, text]) => {
          const marked = index + 1 === markedLine;
          const Line = marked ? 'mark' : 'span';
          return (
            <Line
              key={index}
              className={clsx(
                'block min-h-5 border-l-2 pr-3 pl-2.5 text-fg',
                marked ? 'border-breaking bg-breaking-soft font-semibold' : 'border-transparent',
              )}
            >
              {yaml ? <YamlLine text={text} /> : text}
            </Line>
          );
        })}
      </pre>
      {footer && <div className="border-t p-1.5">{footer}</div>}
    </div>
  );
}
