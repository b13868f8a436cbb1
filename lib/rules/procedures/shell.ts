import { dnsSubdomain } from '../../admission/syntax/names';

/** A CRD's name in the forms that commands need. In a loop the plural is a shell variable. */
export interface Resource {
  crd: string;
  plural: string;
  group: string;
  /** The name under which kubectl reads one API version. Without a version it would read the preferred one. */
  at(version: string): string;
}

const resource = (plural: string, group: string): Resource => ({
  crd: `${plural}.${group}`,
  plural,
  group,
  at: (version) => `${plural}.${version}.${group}`,
});

export const isCrdName = (name: string): boolean => name.includes('.') && dnsSubdomain(name).length === 0;

export const loop = (head: string, body: readonly string[]): string =>
  `for ${head}; do\n${body.join('\n').replace(/^/gm, '  ')}\ndone`;

/** One command for each API group, which runs `body` for each of its CRDs. */
export function forEach(crds: readonly string[], body: (resource: Resource) => string[]): string[] {
  const groups = new Map<string, string[]>();
  for (const crd of crds) {
    const [plural = '', ...labels] = crd.split('.');
    const group = labels.join('.');
    groups.set(group, [...(groups.get(group) ?? []), plural]);
  }
  return [...groups].map(([group, plurals]) =>
    plurals.length === 1
      ? body(resource(plurals.join(''), group)).join('\n')
      : loop(`plural in ${plurals.join(' ')}`, body(resource('$plural', group))),
  );
}

/** A word that a POSIX shell reads as the text itself. */
export const shellWord = (text: string): string =>
  /^[\w/-][\w./:=-]*$/.test(text) ? text : `'${text.replace(/\p{Cc}/gu, ' ').replaceAll("'", "'\\''")}'`;

/** Fails with `message`, which is our own text, unless `condition` holds. */
export const insist = (condition: string, message: string): string =>
  `${condition} || { echo "${message}" >&2; false; }`;

/** A variable that the reader exports. The command stops, and says so, if it is not set. */
export const exported = (name: string): string => `"\${${name}:?export it first}"`;

export const crdField = (crd: string, jsonPath: string): string => `kubectl get crd ${crd} -o jsonpath='${jsonPath}'`;

export const established = (crd: string): string => `kubectl wait --for=condition=established crd/${crd}`;

/** kubectl fails on an empty list, and a kind with no objects is no failure. */
export const ifAnyObjects = (name: string, command: string): string[] => [
  `objects=$(kubectl get ${name} -A -o name)`,
  `[ -z "$objects" ] || ${command}`,
];
