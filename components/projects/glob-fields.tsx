import { type ReactNode, useId } from 'react';
import type { Globs } from '@/lib/history/types';

const FIELDS: { name: keyof Globs; label: string; example: string; help: string }[] = [
  { name: 'include', label: 'Include', example: 'config/crd/**', help: 'Only these files are read.' },
  { name: 'exclude', label: 'Exclude', example: 'hack/**', help: 'These files are never read.' },
  { name: 'tags', label: 'Tags', example: 'helm-chart-*', help: 'Another series than the main one.' },
];

/** The three lists of globs, one glob a line. */
export function GlobFields({ globs, readOnly }: { globs?: Globs; readOnly?: boolean }): ReactNode {
  const id = useId();
  return (
    <div className="grid gap-3 md:grid-cols-3">
      {FIELDS.map(({ name, label, example, help }) => (
        <div key={name} className="flex flex-col gap-1">
          <label htmlFor={id + name} className="font-medium">
            {label}
          </label>
          <textarea
            id={id + name}
            name={name}
            rows={2}
            readOnly={readOnly}
            spellCheck={false}
            placeholder={readOnly ? 'None' : `e.g. ${example}`}
            defaultValue={globs?.[name].join('\n')}
            aria-describedby={`${id}${name}-help`}
            className="rounded-md border bg-canvas px-2.5 py-1.5 font-mono text-xs leading-5"
          />
          <p id={`${id}${name}-help`} className="text-muted text-xs">
            {help} One glob a line.
          </p>
        </div>
      ))}
    </div>
  );
}

export function globsIn(form: FormData): Globs {
  const lines = (name: keyof Globs): string[] =>
    String(form.get(name) ?? '')
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean);
  return { include: lines('include'), exclude: lines('exclude'), tags: lines('tags') };
}
