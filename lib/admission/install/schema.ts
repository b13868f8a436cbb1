import type { JsonObject } from '../../base/json';
import { NEWEST_MINOR } from '../kubernetes';
import { type Costed, costFaults, withCosts } from './costs';
import { defaultFaults, misplaced } from './defaults';
import type { Demand, Fault, Stage } from './fault';
import { rootKeywordFaults } from './keywords';
import { compileRules, type RuleSetting } from './rules';
import { rootStructureFaults } from './structure';
import { type Survey, survey } from './survey';

export interface SchemaSetting extends RuleSetting {
  surveyed: Survey;
  structural: boolean;
  hasStatus: boolean;
  waived: ReadonlySet<Demand>;
  /** The server's reason against any default. */
  defaultsBanned?: string;
  /** It is the schema that is being replaced, so no single rule is refused for its cost. */
  unchanged: boolean;
}

function foundBy(minor: number): (found: Fault) => boolean {
  const asked = Math.min(minor, NEWEST_MINOR);
  return ({ minors }) => !minors || (asked >= minors[0] && asked <= minors[1]);
}

/** The faults of a schema that do not depend on defaults or rules, on one version of the server. */
export function plainFaults(root: JsonObject, minor: number, { faults } = survey(root)): Fault[] {
  return [...faults, ...rootStructureFaults(root)].filter(foundBy(minor));
}

/** Validates a schema that the server could read. As there, a fault in one step keeps the later steps from running. */
export function validateSchema(root: JsonObject, setting: SchemaSetting): { faults: Fault[]; costed: Costed[] } {
  const asked = ({ demand }: Fault): boolean => !demand || !setting.waived.has(demand);
  const plain = plainFaults(root, setting.minor, setting.surveyed).filter(asked);
  const of = (stage: Stage): Fault[] => plain.filter((found) => found.stage === stage);
  const { marked } = setting.surveyed;
  const unsupported = of('unsupported');
  const inNodes = [
    ...unsupported.filter(({ lastResort }) => !lastResort),
    ...of('keyword'),
    ...misplaced(root, marked, setting.defaultsBanned),
  ];
  const always = [...rootKeywordFaults(root, setting.hasStatus), ...inNodes];
  const only = (faults: Fault[]): ReturnType<typeof validateSchema> => ({ faults, costed: [] });

  if (!setting.structural) return only(always);
  if (unsupported.length) return only(always.length ? always : unsupported.map((found) => ({ ...found, field: '' })));
  if (of('structure').length) return only([...of('structure'), ...always]);
  const rules = compileRules(root, setting, inNodes);
  // A rule that does not compile fails every default that it runs on, and is the fault to tell.
  const defaults = rules.faults.length ? [] : defaultFaults(root, marked).filter(asked).filter(foundBy(setting.minor));
  if (defaults.length) return only([...defaults, ...always]);
  const costed = withCosts(root, rules.accepted, setting.minor);
  return { faults: [...always, ...rules.faults, ...costFaults(costed, !setting.unchanged)], costed };
}
