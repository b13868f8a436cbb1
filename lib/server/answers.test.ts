import { beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { ingested, number, text, widget } from '../history/testing/history';
import { installationOf } from '../services/context';
import { syncProject } from '../services/projects';
import { Answers } from './answers';
import { MAX_WAITING, Readers } from './readers';
import { delegatingBackend } from './reads';

let [project, readers, answers] = [];
beforeAll(async () => {
  project = await ingested({ 'v1.0.0': widget({ size: text }), 'v1.1.0': widget({ size: number }) });
  readers = new Readers(installationOf(project.services), 2);
  answers = new Answers(project.services, readers);
  return () => readers.close();
});

const compare = (mark, left = new AbortController().signal) =>
  answers.get(
    { url: `http://localhost/api/v1/projects/widgets/compare/v1.0.0...v1.1.0?${mark}` },
    { project: 'widgets', slow: `${mark}` },
    left,
  );

function watchReaders() {
  const asked = vi.spyOn(readers, 'ask');
  onTestFinished(() => asked.mockRestore());
  return asked;
}

it('refuses slow questions past the limit, and still answers quick ones', async () => {
  const crowd = Promise.allSettled(Array.from({ length: MAX_WAITING.slow + 9 }, (_, i) => compare(i)));
  expect(await delegatingBackend(answers).projects()).toMatchObject([{ name: 'widgets' }]);
  const outcomes = (await crowd).map(({ value, reason }) => value?.status ?? reason.kind);
  expect(new Set(outcomes)).toEqual(new Set([200, 'unavailable']));
});

it('draws previews among the slow questions, however many were drawn before', async () => {
  const backend = delegatingBackend(answers);
  const card = await backend.card('widgets', {});
  expect(Buffer.from(await backend.preview('widgets', card)).toString('latin1', 1, 4)).toBe('PNG');
  const crowd = Array.from({ length: MAX_WAITING.slow + 3 }, (_, i) =>
    backend.preview('widgets', { ...card, context: `${i}` }),
  );
  expect((await Promise.allSettled(crowd)).at(-1).reason).toMatchObject({ kind: 'unavailable' });
});

it('answers pages of the project list ahead of searches, and lets no crowd of them hold up a search', async () => {
  const [backend, order] = [delegatingBackend(answers), []];
  await backend.projects();
  const searches = [1, 2, 3, 4].map((n) => backend.search(`size${n}`).then(() => order.push('search')));
  const pages = [1, 2, 3, 4, 5].map((limit) => backend.projectPage({ limit }).then(() => order.push('list')));
  await Promise.all([...searches, ...pages]);
  expect(order.join(' ')).toBe('search list list list search list list search search');
});

it('works an answer out once for all who ask, though one of them leaves', async () => {
  const [asked, leaving] = [watchReaders(), new AbortController()];
  asked.mockImplementationOnce((...args) => {
    setImmediate(() => leaving.abort());
    return Readers.prototype.ask.apply(readers, args);
  });
  const [, first] = await Promise.all([compare('shared', leaving.signal), compare('shared')]);
  expect(await compare('shared')).toBe(first);
  expect(asked).toHaveBeenCalledTimes(1);
});

it('stops work that everybody has left, waiting or under way, and answers the next who asks', async () => {
  // A reader that has yet to start stands for a long computation.
  await readers.close();
  const [asked, leaving] = [watchReaders(), new AbortController()];
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  const left = Promise.allSettled([compare('running', leaving.signal), compare('waiting', leaving.signal)]);
  while (asked.mock.calls.length < 2) await new Promise(setImmediate);
  leaving.abort();
  vi.runOnlyPendingTimers().useRealTimers();
  expect((await left).map(({ reason }) => reason?.name)).toEqual(['AbortError', 'AbortError']);
  expect((await compare('running')).status).toBe(200);
});

it("passes on a read's refusal, and forgets an answer once a tag moves", async () => {
  const backend = delegatingBackend(answers);
  await expect(backend.releases('gadgets')).rejects.toMatchObject({ name: 'UserError', kind: 'not-found' });
  expect((await backend.report('widgets', 'v1.0.0', 'v1.1.0')).findings).toHaveLength(1);
  project.repository.release('v1.1.0', widget({ size: text }));
  await syncProject(project.services, 'widgets');
  expect((await backend.report('widgets', 'v1.0.0', 'v1.1.0')).findings).toEqual([]);
});
