import type { ReactNode } from 'react';
import type { DefinitionPair } from '@/lib/report/types';
import { summarise } from '@/lib/rules/finding';
import { Link } from '../site/link';
import { Select } from '../ui/input';
import { SeverityCounts } from '../ui/severity';
import { useComparison } from './context';
import { type VersionChoice, versionChoices, versionNames } from './selection';

function stateOf(pair: DefinitionPair, name: string): string | undefined {
  const [old, next] = [pair.old, pair.next].map((side) => side?.versions.find((version) => version.name === name));
  if (!pair.old || !pair.next) return undefined;
  if (!next) return 'removed';
  if (!old) return 'new';
  if (!next.served) return 'not served';
  return next.deprecated ? 'deprecated' : next.storage && pair.next.versions.length > 1 ? 'storage' : undefined;
}

const keyOf = ({ version, against, side }: Partial<VersionChoice>): string =>
  against ? `${side} ${version} ${against}` : '';

/** Chooses the API version, and another one to compare it with. */
export function VersionPicker({ pair, version }: { pair: DefinitionPair; version: string }): ReactNode {
  const { report, params, hrefWith, update } = useComparison();
  const choices = versionChoices(pair, version);
  const plain = { crd: pair.name, against: undefined, side: undefined, path: undefined };
  const groups = [
    { side: undefined, label: `From ${report.from} to ${report.to}`, suffix: '' },
    { side: 'to', label: `Within ${report.to}`, suffix: ` in ${report.to}` },
    { side: 'from', label: `Within ${report.from}`, suffix: ` in ${report.from}` },
  ].filter(({ side }) => choices.some((choice) => choice.side === side));
  return (
    <>
      <nav aria-label="API versions" className="flex flex-wrap rounded-md bg-inset">
        {versionNames(pair).map((name) => (
          <Link
            key={name}
            href={hrefWith({ ...plain, version: name })}
            aria-current={name === version ? 'true' : undefined}
            className="flex h-7 items-center gap-1.5 rounded-md border border-transparent px-2 text-muted text-xs hover:text-fg aria-[current]:border-line aria-[current]:bg-canvas aria-[current]:text-fg"
          >
            <span className="font-medium font-mono">{name}</span>
            <span className="text-muted empty:hidden">{stateOf(pair, name)}</span>
            <SeverityCounts
              limit={1}
              className="empty:hidden"
              summary={summarise(report.findings.filter((found) => found.crd === pair.name && found.version === name))}
            />
          </Link>
        ))}
      </nav>
      {choices.length > 0 && (
        <Select
          aria-label="Compare two API versions"
          value={keyOf({ ...params, version })}
          onChange={(event) =>
            update({ ...plain, version, ...choices.find((choice) => keyOf(choice) === event.target.value) })
          }
          className="h-7! max-w-52 text-xs"
        >
          <option value="">{params.against ? 'Back to one API version' : 'Compare API versions…'}</option>
          {groups.map(({ side, label, suffix }) => (
            <optgroup key={label} label={label}>
              {choices
                .filter((choice) => choice.side === side)
                .map((choice) => (
                  <option key={keyOf(choice)} value={keyOf(choice)}>
                    {choice.version} → {choice.against}
                    {suffix}
                  </option>
                ))}
            </optgroup>
          ))}
        </Select>
      )}
    </>
  );
}
