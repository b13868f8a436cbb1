import { code, firstSentence } from '../../base/prose';
import { storageVersion } from '../../crd/definition';
import { widget } from '../example';
import { crdDocs, type Rule } from '../rule';

export const crdAdded: Rule = {
  id: 'crd-added',
  title: 'CRD added',
  severity: 'safe',
  explanation:
    'A new kind harms no existing manifest. Helm does not install new files from the `crds/` folder of a chart on upgrade.',
  remedy: 'Make sure that your way of upgrading installs it, since the operator may not start without it.',
  reference: crdDocs('create-a-customresourcedefinition'),
  examples: [
    {
      title: 'A new kind',
      severity: 'safe',
      old: [widget()],
      next: [widget(), widget(undefined, { names: { kind: 'Gadget', plural: 'gadgets' } })],
    },
  ],
  added(definition) {
    const description = storageVersion(definition)?.schema?.description;
    return {
      change: `is new, for the kind ${code(definition.kind)}`,
      description: description && firstSentence(description),
    };
  },
};
