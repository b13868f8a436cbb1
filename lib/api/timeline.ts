import { z } from 'zod';
import { outline, summary } from '../formats/report-schema';
import { TRACKS_PER_PAGE } from '../history/timeline';
import { type Endpoint, endpoint } from './endpoint';
import { project, releaseSummary } from './schemas';

const text = z.string();

const track = z.object({
  name: text,
  kind: text,
  group: text,
  stretches: z
    .array(z.tuple([z.int(), outline.shape.versions.nullable()]))
    .describe('Its API versions from an index of releases on, or null while it is absent.'),
  changes: z.record(text, summary).describe('Its changes by severity, by the index of the release.'),
});

export const TIMELINE_WINDOW: Endpoint = endpoint('GET', '/projects/{project}/timeline-window', {
  id: 'getTimelineWindow',
  summary: `Its releases, and ${TRACKS_PER_PAGE} of its definitions through them`,
  input: {
    project: text.describe("A project's name."),
    q: text.optional().describe('Words that the kind or the name must hold.'),
    group: text.optional().describe('An API group.'),
    breaking: z.stringbool().optional().describe('Only the definitions that a full release has broken or removed.'),
    page: z.coerce.number().int().min(1).optional(),
  },
  output: z.object({
    project,
    releases: z.array(releaseSummary),
    groups: z.array(z.object({ name: text, definitions: z.int() })),
    matching: z.int(),
    page: z.int(),
    tracks: z.array(track),
    largest: z.array(z.object({ name: text, kind: text, sizes: z.array(z.int()) })),
  }),
  run: ({ project: name, ...filter }, { backend }) => backend.timelineWindow(name, filter),
});
