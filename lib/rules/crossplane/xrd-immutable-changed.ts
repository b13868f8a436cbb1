import { dig, isObject, type JsonObject, jsonEqual, own } from '../../base/json';
import { code, codeValue, listOf } from '../../base/prose';
import type { Rule, Ruling } from '../rule';
import { XRD_DOCS, xrdExample } from './example';

const NAMES = { kind: 'Widget', plural: 'widgets' };
const CLAIM = { kind: 'WidgetClaim', plural: 'widgetclaims' };
const ENFORCED = 'enforcedCompositionRef';

function refusal(key: string, old: JsonObject, next: JsonObject): Ruling {
  const edits = [...new Set([...Object.keys(old), ...Object.keys(next)])].flatMap((name) => {
    const [was, is] = [own(old, name), own(next, name)];
    const shown = [was, is].map((value) => (value === undefined ? 'unset' : codeValue(value)));
    return jsonEqual(was, is) ? [] : `${code(name)} from ${shown[0]} to ${shown[1]}`;
  });
  return {
    detail: key,
    change: `changes its ${code(`spec.${key}`)}: ${listOf(edits)}`,
    consequence: 'Crossplane holds all of it immutable, so the new XRD cannot be applied over the old one.',
    remedy: `Put ${code(`spec.${key}`)} back as it was before you apply the new XRD. Do not delete the XRD instead: that deletes its composite resources and all that they composed.`,
  };
}

export const xrdImmutableChanged: Rule = {
  id: 'xrd-immutable-changed',
  title: 'Immutable part of an XRD changed',
  severity: 'breaking',
  explanation:
    "Unlike a CRD's names, an XRD's `names` and `claimNames` cannot change at all once they are set, short names and categories included. The same holds for `enforcedCompositionRef`.",
  remedy: 'Keep the value that the cluster has.',
  reference: XRD_DOCS,
  examples: [
    xrdExample('breaking', 'A short name arrives', {}, { names: { ...NAMES, shortNames: ['wd'] } }),
    xrdExample(
      'breaking',
      'The claim gets a category',
      { claimNames: CLAIM },
      { claimNames: { ...CLAIM, categories: ['all'] } },
    ),
    xrdExample(
      'breaking',
      'Another composition is enforced',
      { [ENFORCED]: { name: 'a' } },
      { [ENFORCED]: { name: 'b' } },
    ),
    xrdExample('caution', 'A composition is enforced', {}, { [ENFORCED]: { name: 'a' } }),
  ],
  affects: 'cluster',
  definition({ old, next }) {
    if (old.format !== 'xrd' || next.format !== 'xrd' || old.name !== next.name) return undefined;
    return ['names', 'claimNames', ENFORCED].flatMap((key): Ruling | Ruling[] => {
      const [was, is] = [old, next].map(({ manifest }) => dig(manifest, 'spec', key));
      if (jsonEqual(was, is)) return [];
      // Another kind or plural is told by the rule that says what becomes of the objects.
      if (isObject(was) && isObject(is))
        return was.kind === is.kind && was.plural === is.plural ? refusal(key, was, is) : [];
      if (key !== ENFORCED) return [];
      return {
        detail: key,
        severity: 'caution',
        change: `${is ? 'now enforces' : 'no longer enforces'} the composition ${codeValue(dig(is ?? was, 'name') ?? null)}`,
        consequence: is
          ? 'Composite resources use it, whichever one they ask for.'
          : 'Composite resources choose their own.',
        remedy: 'Check which composition each composite resource should use.',
      };
    });
  },
};
