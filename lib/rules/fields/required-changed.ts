import { appendStep } from '../../crd/path';
import { split } from '../../diff/split';
import { judgeKeywords } from '../../proof/judge-keywords';
import { sampleValue } from '../../proof/sample';
import { INTEGER, object, STRING, specExample } from '../example';
import { crdDocs, type Rule, type Ruling } from '../rule';
import { judged, typeInWords } from '../wording';

const FIELDS = { size: INTEGER };
const DEFAULTED = { size: { ...INTEGER, default: 1 } };
const REQUIRED = { required: ['size'] };

export const requiredChanged: Rule = {
  id: 'required-changed',
  title: 'Required fields changed',
  severity: 'breaking',
  explanation:
    'An object that lacks a required field is refused. Defaults are applied first, so a required field with a default is never missing.',
  remedy: 'Set the field in every manifest that has the object around it. Maintainers can give it a default instead.',
  reference: crdDocs('validation'),
  examples: [
    specExample('breaking', 'An optional field becomes required', object(FIELDS), object(FIELDS, REQUIRED)),
    specExample(
      'breaking',
      'A new field is required',
      object({ colour: STRING }),
      object({ colour: STRING, ...FIELDS }, REQUIRED),
    ),
    specExample('safe', 'It has a default', object(DEFAULTED), object(DEFAULTED, REQUIRED)),
    specExample('safe', 'It becomes optional', object(FIELDS, REQUIRED), object(FIELDS)),
  ],
  field(change, context) {
    if (change.kind !== 'edited') return undefined;
    const { node, old, next } = change;
    const { added, removed } = split(old.required ?? [], next.required ?? [], String);
    const required = added.flatMap((name): Ruling[] => {
      const [before, after] = [old.properties?.get(name), next.properties?.get(name)];
      const path = appendStep(node.id, name);
      if (after?.default !== undefined)
        return before
          ? [{ path, severity: 'safe', change: 'is now required', consequence: 'Its default fills it in.' }]
          : [];
      if (!node.parent && ['apiVersion', 'kind', 'metadata'].includes(name))
        return [{ path, severity: 'safe', change: 'is now required', consequence: 'Every manifest has it.' }];
      const judgement = judgeKeywords({ ...context, node }, { required: [name] });
      return [
        {
          path,
          change: before || !after ? 'is now required' : `is new and required (${typeInWords(after)})`,
          remedy: { kind: 'set', within: node.path.length > 1 ? node.id : undefined },
          example:
            context.proofs && after && judgement.outcome === 'harmful' ? { after: sampleValue(after) } : undefined,
          ...judged(judgement, 'Manifests that leave it out are rejected.', 'Other rules already demanded it.'),
        },
      ];
    });
    const optional = removed
      .filter((name) => next.properties?.has(name) || !old.properties?.has(name))
      .map((name): Ruling => ({ path: appendStep(node.id, name), severity: 'safe', change: 'is no longer required' }));
    return [...required, ...optional];
  },
};
