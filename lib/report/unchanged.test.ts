import { expect, it } from 'vitest';
import { crd, snapshotOf } from '../crd/testing/widgets';
import { INTEGER, object, STRING } from '../rules/example';
import { compareSnapshots } from './compare';
import { outlineOf } from './outline';

const gadget = () => crd(object({ colour: STRING }), { names: { kind: 'Gadget', plural: 'gadgets' } });

it('never reads the schema of an unchanged definition whose outline is stored, and reports the same', () => {
  const compare = (unchanged, outlines) =>
    compareSnapshots(
      snapshotOf(unchanged, crd(object({ size: INTEGER }))),
      snapshotOf(unchanged, crd(object({ size: STRING }))),
      {
        from: 'old',
        to: 'new',
        outlines,
      },
    );
  const sealed = gadget();
  Object.defineProperty(sealed.spec.versions[0].schema.openAPIV3Schema, 'properties', {
    enumerable: true,
    get() {
      throw new Error('The schema was read.');
    },
  });
  const stored = snapshotOf(gadget()).definitions.map(outlineOf);
  expect(compare(sealed, stored)).toEqual(compare(gadget()));
  expect(() => compare(sealed)).toThrow('The schema was read.');
});
