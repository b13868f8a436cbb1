import type { JsonObject } from '../../base/json';
import { code, shorten } from '../../base/prose';
import type { CelRule } from '../../crd/schema';
import { split } from '../../diff/split';
import { judgeRule } from '../../proof/judge-rule';
import { ruleKey } from '../../proof/logic/canonical';
import { fieldExample, INTEGER, object, STRING, specExample } from '../example';
import { crdDocs, type Rule, type Ruling } from '../rule';
import { judged } from '../wording';

const rules = (...texts: string[]): JsonObject => ({ 'x-kubernetes-validations': texts.map((rule) => ({ rule })) });
const RANGE: [string, JsonObject] = ['replicas', object({ min: INTEGER, max: INTEGER }, { required: ['min', 'max'] })];

const ruleText = ({ rule }: CelRule): string => code(shorten(rule.trim(), 140));

/** A rule's own message says what it wants better than its source does. */
const inWords = (rule: CelRule): string => (rule.message ? code(shorten(rule.message.trim(), 200)) : ruleText(rule));

const isImmutability = (rule: CelRule): boolean => ruleKey(rule) === ruleKey({ rule: 'self == oldSelf' });

function remedyFor(rule: CelRule): string {
  if (isImmutability(rule))
    return 'Make any pending change before you upgrade. Afterwards it takes a new object, and deleting the old one deletes what that manages.';
  return rule.message ? `Make it meet ${ruleText(rule)}.` : 'Change the manifests that fail the rule.';
}

const withCrossplaneFloor = (ruling: Ruling): Ruling => ({
  ...ruling,
  consequence: `${ruling.consequence ?? ''} Crossplane enforces a rule at the root of an XRD only from 2.2 on.`.trim(),
});

export const celRuleChanged: Rule = {
  id: 'cel-rule-changed',
  title: 'Validation rule changed',
  severity: 'breaking',
  explanation:
    'The API server refuses an object that fails a CEL rule, and an update that fails a rule on `oldSelf`. A new rule is safe where it provably follows from the old schema, and breaking where crdlog finds a manifest that fails it. Otherwise it is a caution.',
  remedy:
    'Change the manifests that fail the rule. To change an immutable field, delete the object and create it again.',
  reference: crdDocs('validation-rules'),
  examples: [
    fieldExample('breaking', 'Two fields must agree', RANGE, {}, rules('self.min <= self.max')),
    fieldExample('breaking', 'A field becomes immutable', ['region', STRING], {}, rules('self == oldSelf')),
    fieldExample(
      'safe',
      'A rule is split and weakened',
      RANGE,
      rules('self.min > 0 && self.min < self.max'),
      rules('self.min >= 0', 'self.max >= self.min'),
    ),
    specExample(
      'safe',
      'A rule about a new field',
      object({ host: STRING }),
      object({ host: STRING, port: INTEGER }, rules('!has(self.port) || has(self.host)')),
    ),
  ],
  field(change, context) {
    if (change.kind !== 'edited' || !change.node.edits.includes('validations')) return undefined;
    const { node, old, next } = change;
    const { added, removed, shared } = split(old.validations ?? [], next.validations ?? [], ruleKey);
    const replaced = (rule: CelRule): CelRule | undefined =>
      removed.find(
        ({ message }) => (message && message === rule.message) || (removed.length === 1 && added.length === 1),
      );
    const arrivals = added.map((rule): Ruling => {
      const judgement = judgeRule({ ...context, node }, rule);
      const onUpdate = judgement.proof?.effect === 'update-refused';
      const verdict = {
        detail: ruleKey(rule),
        ...judged(judgement, onUpdate ? 'Updates that break it are refused.' : 'Manifests that break it are rejected.'),
      };
      if (onUpdate && isImmutability(rule))
        return {
          ...verdict,
          change: 'is now immutable',
          consequence: 'Updates that change it are refused.',
          remedy: remedyFor(rule),
        };
      const earlier = replaced(rule);
      const edit =
        earlier && !rule.message
          ? `had the rule ${ruleText(earlier)} and now has ${ruleText(rule)}`
          : `has a ${earlier ? 'changed' : 'new'} rule: ${inWords(rule)}`;
      return {
        ...verdict,
        change: edit,
        remedy: remedyFor(rule),
      };
    });
    const departures = removed
      .filter((rule) => !added.some((other) => replaced(other) === rule))
      .map(
        (rule): Ruling => ({
          detail: ruleKey(rule),
          severity: 'safe',
          change: `no longer has the rule ${inWords(rule)}`,
        }),
      );
    const respelled = shared
      .filter(([before, after]) => before.rule !== after.rule)
      .map(
        ([, rule]): Ruling => ({
          detail: ruleKey(rule),
          severity: 'safe',
          change: `has the same rule, written another way: ${ruleText(rule)}`,
        }),
      );
    const onXrdRoot = context.next.format === 'xrd' && !node.parent;
    return [...(onXrdRoot ? arrivals.map(withCrossplaneFloor) : arrivals), ...departures, ...respelled];
  },
};
