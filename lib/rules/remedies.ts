import { type Json, toJson } from '../base/json';
import { code, codeValue, listOf, shorten } from '../base/prose';
import { toYaml } from '../crd/yaml';

/** What to do about a field. Every value in it passes the new schema. */
export type Action =
  | { kind: 'keep-default'; value: Json }
  /** `refused` is an old default that the new schema no longer takes. */
  | { kind: 'review-default'; refused?: Json }
  /** A default inside the items of a list that server-side apply compares as a whole. */
  | { kind: 'spell-out-default' }
  | { kind: 'resolve-conflict' }
  | { kind: 'check-value' }
  | { kind: 'set'; within?: string }
  /** `values` is empty where there are too many to list. */
  | { kind: 'choose'; values: Json[] }
  | { kind: 'respell'; spellings: { from: Json; to: Json }[] }
  /** `when` says at which point the new form can be written, where no value passes both schemas. */
  | { kind: 'retype'; type: string; when?: 'around-upgrade' | 'after-upgrade' }
  /** `description` is what the old schema said of the field. */
  | { kind: 'give-up'; description?: string }
  | { kind: 'rewrite-holder'; holder: string; source: string };

/** A value as people have to write it: a string that YAML would read as something else, such as `"420"`, in quotes. */
export const written = (value: Json): string =>
  codeValue(typeof value === 'string' && /^['"]/.test(toYaml(value)) ? toJson(value) : value);

const DRIFT =
  'Until then, GitOps tools that apply server-side may show lasting drift, since they compare the list as a whole.';

function giveUp(field: string, description: string | undefined): string {
  const was = description ? ` It was described as ${code(shorten(description, 160))}.` : '';
  return `A value set for ${field} will have no effect: see what you relied on it for before you take it out.${was}`;
}

const WHEN = {
  'around-upgrade': 'No value passes both schemas, so take it out before the upgrade and put it back afterwards.',
  'after-upgrade': 'No value passes both schemas, so back up, replace the CRD, and only then apply the new form.',
};

/** The sentence for an action. `field` is prose: the field's name as code, or "it" where several share the advice. */
export function wordAction(action: Action, field: string): string {
  switch (action.kind) {
    case 'keep-default':
      return `Set ${field} to ${written(action.value)} to keep the old behaviour.`;
    case 'review-default':
      return `Set ${field} yourself if the default does not suit you.${action.refused === undefined ? '' : ` The old one, ${written(action.refused)}, is no longer allowed.`}`;
    case 'spell-out-default':
      return `Write ${field} in every item, even where the default suits you. ${DRIFT}`;
    case 'resolve-conflict':
      return `Set ${field} yourself, or change what conflicts with it.`;
    case 'check-value':
      return `If a manifest already sets ${field}, check its value.`;
    case 'set':
      return `Set ${field}${action.within ? ` wherever you use ${code(action.within)}` : ''}.`;
    case 'choose':
      return `Use ${listOf(action.values.map(written), action.values.length, 'or') || 'a value that the new schema allows'}.`;
    case 'respell':
      return `Write ${listOf(action.spellings.map(({ from, to }) => `${written(from)} as ${written(to)}`))}.`;
    case 'retype':
      return `Write ${field} as ${action.type}.${action.when ? ` ${WHEN[action.when]}` : ''}`;
    case 'give-up':
      return giveUp(field, action.description);
    case 'rewrite-holder':
      return `Rewrite ${code(action.holder)} in its new form, which is that of the old ${code(action.source)}.`;
  }
}

/** A finding's remedy in words that fit every field of its change. */
export const generalRemedy = ({ action, remedy }: { action?: Action; remedy?: string }): string | undefined =>
  action ? wordAction(action.kind === 'set' ? { kind: 'set' } : action, 'it') : remedy;
