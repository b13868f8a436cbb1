import { join } from 'pathe';
import { asString, dig, isObject, type Json, type JsonObject, own, setOwn } from '../../base/json';
import type { ChartLine } from '../../crd/chart';
import { parseDocuments } from '../../crd/yaml';
import type { Files } from '../files';
import { layered } from './layers';
import { type Dependency, type LoadedChart, readText } from './load';
import { copyOf, hasUnknown, isOpen, UNKNOWN } from './template/values';

/** A chart in its place in a release. One chart is there once for each alias. */
export interface Member {
  chart: LoadedChart;
  /** Its alias, or else its name. */
  key: string;
  /** The names of the subcharts that lead to it, its own last. Empty for the chart that people install. */
  trail: string[];
  dependency?: Dependency;
  defaults: JsonObject;
  values: JsonObject;
  members: Member[];
  /** The dependency whose condition or tags switch it off. */
  disabledBy?: ChartLine;
}

const tableOf = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});

async function memberOf(files: Files, chart: LoadedChart, trail: string[], dependency?: Dependency): Promise<Member> {
  const text = chart.paths.includes('values.yaml') ? await readText(files, join(chart.folder, 'values.yaml')) : '';
  const { documents, errors } = parseDocuments(text);
  const defaults =
    errors.length || text === UNKNOWN ? { [UNKNOWN]: UNKNOWN } : layered(documents.map(({ value }) => tableOf(value)));
  const members: Member[] = [];
  for (const subchart of chart.subcharts) {
    const listed = chart.dependencies.filter(({ name }) => name === subchart.name);
    for (const entry of listed.length ? listed : [undefined])
      members.push(await memberOf(files, subchart, [...trail, subchart.name], entry));
  }
  return { chart, key: dependency?.alias ?? chart.name, trail, dependency, defaults, values: {}, members };
}

const withoutNulls = (values: JsonObject): JsonObject =>
  Object.fromEntries(
    Object.entries(values).flatMap(([key, value]) =>
      value === null ? [] : [[key, isObject(value) ? withoutNulls(value) : value]],
    ),
  );

/** Gives a member and those below it their values. A null takes a default away. */
function coalesce(member: Member, given: JsonObject): JsonObject {
  const merged = layered([member.defaults, given]);
  member.values = tableOf(copyOf(withoutNulls(merged)));
  for (const child of member.members.filter(({ disabledBy }) => !disabledBy)) {
    const forChild = layered([tableOf(own(merged, child.key)), { global: tableOf(merged.global) }]);
    setOwn(member.values, child.key, coalesce(child, forChild));
  }
  return member.values;
}

/** The first condition that is a boolean decides. Without one, a true tag wins over a false one. */
export function isEnabled({ conditions, tags }: Dependency, values: JsonObject, root: JsonObject): boolean {
  const decided = conditions.map((path) => dig(values, ...path.split('.'))).find((value) => typeof value === 'boolean');
  const switches = tags.map((tag) => dig(root, 'tags', tag));
  return decided ?? (switches.includes(true) || !switches.includes(false));
}

/** Whether a dependency's switch is a value that is not known. */
export const hasUnknownSwitch = ({ conditions, tags }: Dependency, values: JsonObject): boolean =>
  conditions.some((path) => hasUnknown(dig(values, ...path.split('.')))) ||
  (conditions.length + tags.length > 0 && isOpen(values));

function disable(member: Member, root: JsonObject): void {
  for (const child of member.members) {
    const { dependency } = child;
    const off = dependency && !isEnabled(dependency, member.values, root) ? dependency.at : undefined;
    child.disabledBy = member.disabledBy ?? off;
    disable(child, root);
  }
}

/** `import-values` lays a subchart's values under its parent's own. */
function importValues(member: Member): void {
  for (const child of member.members.filter(({ disabledBy }) => !disabledBy)) {
    importValues(child);
    const offered = layered([child.defaults, tableOf(own(member.defaults, child.key))]);
    for (const entry of child.dependency?.imports ?? []) {
      const from = asString(dig(entry, 'child')) ?? `exports.${asString(entry)}`;
      const to = (asString(dig(entry, 'parent')) ?? '').split('.').filter(Boolean);
      const imported = to.reduceRight((inner, key) => ({ [key]: inner }), tableOf(dig(offered, ...from.split('.'))));
      member.defaults = layered([imported, member.defaults]);
    }
  }
}

/** Works out which subcharts a release has, and the values of each, in the order in which Helm does. */
export async function resolveValues(files: Files, chart: LoadedChart, given: JsonObject): Promise<Member> {
  const root = await memberOf(files, chart, []);
  disable(root, coalesce(root, given));
  importValues(root);
  coalesce(root, given);
  return root;
}

export const membersOf = (member: Member): Member[] => [member, ...member.members.flatMap(membersOf)];
