import { UserError } from '../base/error';
import { code } from '../base/prose';
import type { SnapshotDefinition } from '../crd/snapshot';
import { staleExamples } from '../migrate/stale';
import { lintSnapshot } from '../report/lint';
import { kubernetesRange } from '../report/outline';
import type { Report } from '../report/types';
import { compareVersions } from '../report/versions';
import type { Backend, ProjectSummary, ReleaseDetail, VersionPair } from './backend';
import { fieldHistory } from './blame';
import { comparisonReads } from './comparison';
import { arrivalsAt, type IndexedHistory } from './fields';
import { filePage } from './forge';
import { definitionCalled, suggestion } from './names';
import { pastChanges } from './past';
import { pageOf } from './project-list';
import { rangeReport } from './range';
import { nameFamilies } from './renames';
import { search } from './search';
import { mainLine, stepsThrough } from './steps';
import { findRelease } from './tags';
import { timelineWindow, withoutDefinitions } from './timeline';
import type { History, Release } from './types';

/** Where histories are kept: the store, or an exported site's files. */
export interface Archive {
  projects(): Promise<ProjectSummary[]>;
  history(project: string): Promise<IndexedHistory>;
  /** Gives the result of `work`, which depends only on `key` and the history, from a cache where it can. */
  remember<T extends object>(history: History, key: string[], work: () => Promise<T>): Promise<T>;
}

async function releaseDetail(history: History, release: Release): Promise<ReleaseDetail> {
  const { definitions, skipped, problems } = await history.snapshot(release.tag);
  const { project } = history;
  return {
    project,
    release,
    kubernetes: kubernetesRange(release.definitions),
    sources: definitions.map(({ name, file, line }) => ({
      name,
      file,
      line,
      url: filePage(project, release.tag, file, line),
    })),
    skipped,
    problems,
  };
}

function outlineAt(history: History, tag: string, crd: string, version?: string): { tag: string; name: string } {
  const release = findRelease(history, tag);
  const { name, kind, versions } = definitionCalled(release.definitions, crd, code(release.tag));
  const names = versions.map((outline) => outline.name);
  if (version === undefined || names.includes(version)) return { tag: release.tag, name };
  throw new UserError(
    `${kind} has no version ${code(version)} at ${code(release.tag)}.${suggestion(version, names)}`,
    'not-found',
  );
}

/** One definition at a tag, by its name, kind or plural. With `version`, it must have that API version. */
export async function definitionAt(
  history: History,
  tag: string,
  crd: string,
  version?: string,
): Promise<SnapshotDefinition> {
  const found = outlineAt(history, tag, crd, version);
  const definition = await history.definition(found.tag, found.name);
  if (!definition) throw new UserError(`${code(found.tag)} has no definition ${code(crd)}.`, 'not-found');
  return definition;
}

/** The name that a definition has at a tag, if it had or got another. */
async function nameAt(history: History, tag: string, crd: string): Promise<string> {
  const names = findRelease(history, tag).definitions.map(({ name }) => name);
  if (names.includes(crd)) return crd;
  const familyOf = nameFamilies(await stepsThrough(history, mainLine(history.releases)));
  return names.find((name) => familyOf(name) === familyOf(crd)) ?? crd;
}

async function versionReport(history: History, pair: VersionPair): Promise<Report> {
  const { from, to, crd, version, against, kubernetes } = pair;
  const old = await definitionAt(history, from, crd, version);
  const next = await definitionAt(history, to, await nameAt(history, to, old.name), against);
  const labels = { from: findRelease(history, from).tag, to: findRelease(history, to).tag };
  const around = { old: await history.snapshot(labels.from), next: await history.snapshot(labels.to) };
  return compareVersions(
    { definition: old, version },
    { definition: next, version: against },
    { ...labels, around, kubernetes },
  );
}

/** The read use cases, the same for the server and for an exported site. */
export function backendOver(archive: Archive): Backend {
  async function atRelease<T extends object>(
    project: string,
    tag: string,
    key: string[],
    work: (history: IndexedHistory, release: Release) => Promise<T>,
  ): Promise<T> {
    const history = await archive.history(project);
    const release = findRelease(history, tag);
    return archive.remember(history, [release.tag, ...key], () => work(history, release));
  }

  async function* histories(): AsyncGenerator<IndexedHistory> {
    for (const { name } of await archive.projects()) yield await archive.history(name);
  }

  const reads: Omit<Backend, 'overview' | 'definitionReport'> = {
    projects: () => archive.projects(),
    projectPage: async (query) => pageOf(await archive.projects(), query),
    async releases(name) {
      const { project, releases } = await archive.history(name);
      return { project, releases: releases.map(withoutDefinitions) };
    },
    async timeline(name) {
      const { project, releases } = await archive.history(name);
      return { project, releases };
    },
    timelineWindow: async (project, filter) => timelineWindow(await archive.history(project), filter),
    async release(project, tag) {
      const history = await archive.history(project);
      return releaseDetail(history, findRelease(history, tag));
    },
    async snapshot(project, tag) {
      const history = await archive.history(project);
      return history.snapshot(findRelease(history, tag).tag);
    },
    definition: async (project, tag, crd) => definitionAt(await archive.history(project), tag, crd),
    arrivals: (project, tag, crd, version) =>
      atRelease(project, tag, ['arrivals', crd, version], (history, release) =>
        arrivalsAt(history, release.tag, outlineAt(history, tag, crd, version).name, version),
      ),
    staleExamples: (project, tag) =>
      atRelease(project, tag, ['stale'], async (history, release) =>
        staleExamples(await history.samples(release.tag), await history.snapshot(release.tag)),
      ),
    pastChanges: (project, tag) =>
      atRelease(project, tag, ['past'], (history, release) => pastChanges(history, release.tag)),
    lint: (project, tag, kubernetes) =>
      atRelease(project, tag, ['lint', kubernetes ?? ''], async (history, release) =>
        lintSnapshot(await history.snapshot(release.tag), kubernetes),
      ),
    report: (project, from, to, kubernetes) =>
      atRelease(project, to, ['report', from, kubernetes ?? ''], (history) =>
        rangeReport(history, from, to, { kubernetes }),
      ),
    versionReport: (project, pair) =>
      atRelease(
        project,
        pair.to,
        ['versions', pair.from, pair.crd, pair.version, pair.against, pair.kubernetes ?? ''],
        (history) => versionReport(history, pair),
      ),
    async fieldHistory(project, crd, path) {
      const history = await archive.history(project);
      return archive.remember(history, ['blame', crd, path], () => fieldHistory(history, crd, path));
    },
    search: (query, project) => search(histories(), query, project),
  };
  return { ...reads, ...comparisonReads(reads) };
}
