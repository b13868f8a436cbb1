/** One complaint in an error from the API server, kubectl, Helm or a GitOps tool. */
export interface Complaint {
  /** A place in an object, as the error spells it. Absent when the complaint is about a whole definition. */
  path?: string;
  /** The ids of the rules whose changes cause such a complaint. */
  rules: readonly string[];
  /** The server does not know the field or the API version, which an older release may not either. */
  unknown?: true;
  version?: string;
}

const PATH = String.raw`\.?([A-Za-z_$][\w$-]*(?:\.[\w$/-]+|\[[^\]\s]*\])*)`;
const FIELD_ERROR = new RegExp(
  String.raw`(?<![\w$./\]-])${PATH}(?: in body |: (?=Invalid value|Required value|Unsupported value|Duplicate value|Forbidden|Too long|Too many|field not declared|expected ))`,
  'g',
);
const UNKNOWN_FIELD = /(?:ValidationError\(\w+\.?([^)]*)\): )?(unknown|missing required) field \\?["“']([^"”'\\]+)/g;
const UNKNOWN_KIND = /no matches for kind \\?"\w+\\?" in version \\?"[^"/]*\/(\w+)/;

const REMOVED = ['field-removed', 'field-undeclared', 'unknown-keys-changed'];
const REQUIRED = ['required-changed', 'field-added'];
const NOT_SERVED = ['crd-removed', 'crd-renamed', 'kind-changed', 'version-removed', 'version-not-served'];

/** The wording of a complaint, and the rules behind it. The first that matches counts. */
const WORDINGS: [wording: RegExp, rules: string[]][] = [
  [/field not declared/, REMOVED],
  [/must be of type|^expected /, ['type-changed', 'format-changed', 'nullable-changed']],
  [/Required value|is required/, REQUIRED],
  [/Unsupported value|should be one of/, ['enum-changed']],
  [/should match/, ['pattern-changed']],
  [/Duplicate value/, ['list-type-changed']],
  [/Too long|Too many|should (be|have) (at|less|greater|a multiple)/, ['bound-changed']],
  [/must (not )?validate/, ['combinator-changed']],
];

const WHOLE_DEFINITION: [path: RegExp, rules: string[]][] = [
  [/^metadata\.annotations$/, ['too-large-for-apply']],
  [/^status\.storedVersions/, ['stored-version-removed']],
];

function fieldErrors(text: string): Complaint[] {
  const matches = [...text.matchAll(FIELD_ERROR)];
  return matches.map(({ 0: whole, 1: path = '', index }, position) => {
    const hazard = WHOLE_DEFINITION.find(([place]) => place.test(path));
    if (hazard) return { rules: hazard[1] };
    const end = matches.slice(position).find((later) => later[1] !== path)?.index;
    const rules = WORDINGS.find(([wording]) => wording.test(text.slice(index + whole.length, end)))?.[1] ?? [
      'cel-rule-changed',
    ];
    return rules === REMOVED ? { path, rules, unknown: true } : { path, rules };
  });
}

/** What a pasted error complains of. Text that is no such error has no complaints. */
export function readComplaints(text: string): Complaint[] {
  const complaints = fieldErrors(text);
  for (const [, parent, fault, name = ''] of text.matchAll(UNKNOWN_FIELD)) {
    const path = parent ? `${parent}.${name}` : name;
    complaints.push(fault === 'unknown' ? { path, rules: REMOVED, unknown: true } : { path, rules: REQUIRED });
  }
  const version = UNKNOWN_KIND.exec(text)?.[1];
  if (version) complaints.push({ version, rules: NOT_SERVED });
  return [...new Map(complaints.map((complaint) => [complaint.path ?? complaint.rules, complaint])).values()];
}
