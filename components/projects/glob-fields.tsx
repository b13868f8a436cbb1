import { type ReactNode, useId } from 'react';
import type { Project } from '@/lib/history/types';

type Lists = Project['globs'];

interface Field {
  name: keyof Lists;
  label: string;
  example: string;
  help: string;
}

const GLOBS: Field[] = [
  { name: 'include', label: 'Include', example: 'config/crd/**', help: 'Only these files are read. One glob a line.' },
  { name: 'exclude', label: 'Exclude', example: 'hack/**', help: 'These files are never read. One glob a line.' },
  { name: 'tags', label: 'Tags', example: 'helm-chart-*', help: 'Another series than the main one. One glob a line.' },
];

const ASSETS: Field = {
  name: 'assets',
  label: 'Release assets',
  example: 'https://github.com/acme/queue/releases/download/{tag}/install.yaml',
  help: "Read in place of a git repository's files, with {tag} or {version} filled in. One address a line.",
};

/** The three lists of globs and, for a git repository, the addresses of its release assets. */
export function GlobFields({
  globs,
  readOnly,
  withAssets,
}: {
  globs?: Lists;
  readOnly?: boolean;
  withAssets: boolean;
}): ReactNode {
  const id = useId();
  return (
    <div className="grid gap-3 md:grid-cols-3">
      {(withAssets ? [...GLOBS, ASSETS] : GLOBS).map(({ name, label, example, help }) => (
        <div key={name} className={`flex flex-col gap-1 ${name === 'assets' ? 'md:col-span-3' : ''}`}>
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
            defaultValue={globs?.[name]?.join('\n')}
            aria-describedby={`${id}${name}-help`}
            className="rounded-md border bg-canvas px-2.5 py-1.5 font-mono text-xs leading-5"
          />
          <p id={`${id}${name}-help`} className="text-muted text-xs">
            {help}
          </p>
        </div>
      ))}
    </div>
  );
}

export function globsIn(form: FormData): Lists {
  const lines = (name: keyof Lists): string[] =>
    String(form.get(name) ?? '')
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean);
  return { include: lines('include'), exclude: lines('exclude'), tags: lines('tags'), assets: lines('assets') };
}
