import type { ReactNode } from 'react';
import { counted, listOf } from '@/lib/base/prose';
import { type Listed, landingOn, paramsFor } from '@/lib/formats/page/selection';
import { Disclosure } from '../../ui/disclosure';
import { PlaceLink } from '../place-link';
import { useScene } from '../schemas/context';

const LINK = 'text-accent text-xs wrap-anywhere hover:underline';

/** Where else the same change is: in this definition, and in others. */
export function OtherPlaces({ listed }: { listed: Listed }): ReactNode {
  const { report } = useScene();
  const { findings, elsewhere, others } = listed.change;
  const here = findings.filter((finding) => finding !== listed.finding);
  const counts = [
    here.length ? counted(here.length, 'other place') : [],
    others ? counted(others, 'other kind') : [],
  ].flat();
  if (counts.length === 0) return null;
  const into = listed.section.migration?.to;
  return (
    <Disclosure title="The same change" about={`in ${listOf(counts)}`}>
      <ul className="max-h-48 overflow-y-auto pl-4">
        {here.map((finding) => (
          <li key={finding.id}>
            <PlaceLink to={paramsFor(report, { ...listed, finding })} className={LINK}>
              {finding.version} <span className="font-mono">{finding.path}</span>
            </PlaceLink>
          </li>
        ))}
        {elsewhere.map((place) => (
          <li key={place.crd}>
            <PlaceLink to={{ ...landingOn(place), into }} className={LINK}>
              <span className="font-medium">{place.kind}</span> {place.version}{' '}
              <span className="font-mono">{place.path}</span>
            </PlaceLink>
          </li>
        ))}
        {others > elsewhere.length && (
          <li className="text-muted text-xs">and {counted(others - elsewhere.length, 'other kind')}</li>
        )}
      </ul>
    </Disclosure>
  );
}
