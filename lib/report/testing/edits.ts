// Schema edits with the severity that each deserves. Model-labelled; the conformance run replays their proofs.
import { breaking } from './breaking-edits';
import { caution, safe } from './milder-edits';
import { obj } from './schemas';

/** Each edit is to the schema of `spec.f`. */
export const EDITS = Object.entries({ breaking, caution, safe }).flatMap(([severity, edits]) =>
  Object.entries(edits).map(([name, [old, next]]) => ({
    name,
    severity,
    old: obj({ f: old }),
    next: obj({ f: next }),
  })),
);
