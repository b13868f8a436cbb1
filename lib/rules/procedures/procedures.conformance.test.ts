import { describe, expect, test } from 'vitest';
import { REHEARSALS } from '../../../scripts/conformance/rehearsals/all';
import { Stage } from '../../../scripts/conformance/stage';
import { PROCEDURE_IDS } from './registry';

const scenes = Object.entries(REHEARSALS).flatMap(([id, rehearsal]) =>
  ['succeeds', 'fails'].flatMap((outcome) =>
    rehearsal[outcome].map(([title, scene]) => ({ id, outcome, title, scene })),
  ),
);

test('every procedure is rehearsed', () => {
  expect(Object.keys(REHEARSALS).sort()).toEqual(PROCEDURE_IDS.toSorted());
});

describe.concurrent('on a real API server', () => {
  test.for(scenes)('$id $outcome: $title', async ({ id, outcome, scene }) => {
    const stage = new Stage();
    await scene(stage);
    await stage.clear();
    expect([...stage.pasted], `${id} was never pasted`).toContain(outcome === 'succeeds');
  });
});
