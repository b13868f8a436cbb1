import type { JsonObject } from '../../base/json';
import { code } from '../../base/prose';
import { widget, widgetVersion } from '../example';
import { procedure } from '../procedures/registry';
import type { Rule } from '../rule';

const composite = (rest: JsonObject): JsonObject => ({
  ...widget(undefined, { scope: 'LegacyCluster', versions: [widgetVersion('v1', { referenceable: true })], ...rest }),
  apiVersion: 'apiextensions.crossplane.io/v1',
  kind: 'CompositeResourceDefinition',
});
const CLAIMED = composite({ claimNames: { kind: 'WidgetClaim', plural: 'widgetclaims' } });

export const claimChanged: Rule = {
  id: 'claim-changed',
  title: 'Claim changed',
  severity: 'breaking',
  explanation: 'An XRD with claim names offers a second, namespaced kind, which is the one that most people write.',
  remedy: 'Back up the claims, and create them again under the new kind or as composite resources.',
  reference: 'https://docs.crossplane.io/v1.20/concepts/composite-resource-definitions/',
  examples: [
    { title: 'The claim goes', severity: 'breaking', old: [CLAIMED], next: [composite({})] },
    { title: 'A claim arrives', severity: 'safe', old: [composite({})], next: [CLAIMED] },
  ],
  definition({ old, next }) {
    const [was, is] = [old.claim, next.claim];
    if (was?.kind === is?.kind && was?.plural === is?.plural) return undefined;
    const named = ({ kind, plural }: { kind: string; plural: string }): string => `${code(kind)} (${code(plural)})`;
    if (!was) return is && { severity: 'safe', change: `now offers the claim ${named(is)}` };
    return {
      change: is
        ? `offered the claim ${named(was)} and now offers ${named(is)}`
        : `no longer offers the claim ${named(was)}`,
      consequence: 'Existing claims stop working.',
      procedures: [procedure('back-up', { crds: [`${was.plural}.${old.group}`] })],
    };
  },
};
