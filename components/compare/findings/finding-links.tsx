import type { ReactNode } from 'react';
import { landingIn } from '@/lib/formats/page/selection';
import { groupFindings } from '@/lib/report/changes';
import type { Report } from '@/lib/report/types';
import type { Finding } from '@/lib/rules/finding';
import { Prose } from '../../ui/prose';
import { SeverityMark } from '../../ui/severity';
import { PlaceLink } from '../place-link';

/** Some of a report's findings, each change told once, with a link to its row in the tree. */
export function FindingLinks({ report, findings }: { report: Report; findings: readonly Finding[] }): ReactNode {
  return (
    <ul className="divide-y divide-line-soft">
      {groupFindings(findings).map(([finding]) => (
        <li key={finding.id} className="flex gap-2.5 px-3 py-2">
          <SeverityMark severity={finding.severity} className="mt-0.5" />
          <p className="min-w-0 flex-1 wrap-anywhere">
            <Prose text={[finding.message, finding.remedy ?? []].flat().join(' ')} />
          </p>
          <PlaceLink to={landingIn(report, finding)} className="link shrink-0 self-start text-xs leading-5">
            See it in the tree
          </PlaceLink>
        </li>
      ))}
    </ul>
  );
}
