import { RETIREMENTS } from '../rules/retirements';
import {
  DATA_LOSS_FORM,
  DEFINITION_KINDS,
  findMentions,
  NOT_SERVED_FORMS,
  QUOTE,
  type Span,
  type Subject,
  spanOf,
  subjectAt,
} from './errors/subject';

/** One complaint in an error from the API server, kubectl, Helm or a GitOps tool. */
export interface Complaint {
  /** A field's value, a field's name, the object's root, a kind that is not served, or the CRD itself. */
  about: 'value' | 'unknown-field' | 'root' | 'kind' | 'definition';
  /** A place in an object. Only a complaint about a field has one. */
  path?: string;
  /** The ids of the rules whose changes cause such a complaint. */
  rules: readonly string[];
  subject?: Subject;
  /** The API version that a refused CRD would drop. */
  dropped?: string;
}

type Found = Omit<Complaint, 'subject'> & Span;

const PATH = String.raw`\.?(<nil>|[A-Za-z_$][\w$-]*(?:\.[\w$/-]+|\[[^\]\s]*\])*)`;
const FIELD_ERROR = new RegExp(
  String.raw`(?<![\w$./\]-])${PATH}(?: in body |: (?=Invalid value|Required value|Unsupported value|Duplicate value|Forbidden|Too long|Too many|field not declared|expected ))`,
  'g',
);
const CLIENT_SIDE = String.raw`ValidationError\(\w+\.?([^)]*)\): `;
const NAMED_FIELD = new RegExp(`(?:${CLIENT_SIDE})?(unknown|missing required) field ${QUOTE}([^"”'\\\\]+)`, 'g');
const INVALID_TYPE = new RegExp(`${CLIENT_SIDE}invalid type for|invalid type for \\S+?\\.[A-Z]\\w*\\.([\\w.-]+)`, 'g');
const NOT_SERVED = NOT_SERVED_FORMS.map((form) => new RegExp(form, 'g'));
const DATA_LOSS = new RegExp(`${DATA_LOSS_FORM}(?:\\S*\\s+new CRD removes version (?<dropped>\\w+))?`, 'g');

const REMOVED = ['field-removed', 'field-undeclared', 'unknown-keys-changed'];
const REQUIRED = ['required-changed', 'field-added'];
const RETYPED = ['type-changed', 'format-changed', 'nullable-changed'];
const DROPPED = ['stored-version-removed', 'version-removed'];

/** The wording of a complaint, and the rules behind it. The first that matches counts. */
const WORDINGS: [wording: RegExp, rules: string[]][] = [
  [/field not declared/, REMOVED],
  [/must be of type|^expected /, RETYPED],
  [/Required value|is required/, REQUIRED],
  [/Unsupported value|should be one of/, ['enum-changed']],
  [/should match/, ['pattern-changed']],
  [/Duplicate value/, ['list-type-changed']],
  [/Too long|Too many|should (be|have) (at|less|greater|a multiple)/, ['bound-changed']],
  [/must (not )?validate/, ['combinator-changed']],
];

/** The fields of a definition that a server refuses, and the wording that gives it away where no object is named. */
const DEFINITION_FIELDS: [path: RegExp, rules: string[], wording?: RegExp][] = [
  [/^metadata\.annotations$/, ['too-large-for-apply'], /Too long/],
  [/^status\.storedVersions/, DROPPED, /./],
  [/^spec\.scope$/, ['scope-changed'], /(Cluster|Namespaced)\W+field is immutable/],
  [/^spec\.names\.kind$/, ['kind-changed'], /immutable/],
  [/^spec\.(names|enforcedCompositionRef)/, ['xrd-immutable-changed', 'kind-changed']],
  [/^spec\.claimNames/, ['xrd-immutable-changed', 'claim-changed']],
  [/^spec\.preserveUnknownFields$/, ['pruning-enabled', 'crd-format-changed'], /must be false/],
  [/openAPIV3Schema/, ['crd-rejected'], /./],
  [/./, ['crd-rejected']],
];

/** Rules write a map's key as `[a.b]`, which a path spells `["a.b"]`. */
const quoteKeys = (path: string): string =>
  path.replace(/\[(?!\d*\]|")([^\]]*)\]/g, (_, key) => `[${JSON.stringify(key)}]`);

function readFieldError(path: string, wording: string, subject?: Subject): Omit<Complaint, 'subject'> | undefined {
  const ofDefinition = DEFINITION_FIELDS.find(
    ([field, , telltale]) =>
      field.test(path) && (subject ? DEFINITION_KINDS.includes(subject.kind) : telltale?.test(wording)),
  );
  if (ofDefinition) {
    const dropped = ofDefinition[1] === DROPPED ? /Invalid value: \W*(\w+)/.exec(wording)?.[1] : undefined;
    return { about: 'definition', rules: ofDefinition[1], dropped };
  }
  const rules = WORDINGS.find(([pattern]) => pattern.test(wording))?.[1] ?? ['cel-rule-changed'];
  if (path !== '<nil>') return { about: rules === REMOVED ? 'unknown-field' : 'value', path: quoteKeys(path), rules };
  // The server adds this to any other fault of an object that has rules.
  return wording.includes('some validation rules were not checked') ? undefined : { about: 'root', rules };
}

function findComplaints(text: string, subjectOf: (position: number) => Subject | undefined): Found[] {
  const fieldErrors = [...text.matchAll(FIELD_ERROR)];
  const fields = fieldErrors.flatMap((match, position): Found[] => {
    const path = match[1] ?? '';
    const { start, end: wordingStart } = spanOf(match);
    // A complaint about a keyword names its field twice.
    const next = fieldErrors.slice(position + 1).find((later) => later[1] !== path || !later[0].endsWith('in body '));
    const end = next?.index ?? text.length;
    const complaint = readFieldError(path, text.slice(wordingStart, end), subjectOf(start));
    return complaint ? [{ ...complaint, start, end }] : [];
  });
  const named = [...text.matchAll(NAMED_FIELD)].map((match): Found => {
    const [, parent, fault, name = ''] = match;
    const at = { path: parent ? `${parent}.${name}` : name, ...spanOf(match) };
    return fault === 'unknown'
      ? { about: 'unknown-field', rules: REMOVED, ...at }
      : { about: 'value', rules: REQUIRED, ...at };
  });
  const retyped = [...text.matchAll(INVALID_TYPE)].map(
    (match): Found => ({ about: 'value', path: match[1] ?? match[2], rules: RETYPED, ...spanOf(match) }),
  );
  const unserved = NOT_SERVED.flatMap((form) => [...text.matchAll(form)]).map(
    (match): Found =>
      match.groups?.kind === DEFINITION_KINDS[0]
        ? { about: 'definition', rules: ['crd-format-changed'], ...spanOf(match) }
        : { about: 'kind', rules: RETIREMENTS, ...spanOf(match) },
  );
  const dropped = [...text.matchAll(DATA_LOSS)].map(
    (match): Found => ({ about: 'definition', rules: DROPPED, dropped: match.groups?.dropped, ...spanOf(match) }),
  );
  return [...fields, ...named, ...retyped, ...unserved, ...dropped].sort((a, b) => a.start - b.start);
}

/** What a pasted error complains of. Text that is no such error has no complaints. */
export function readComplaints(text: string): Complaint[] {
  const mentions = findMentions(text);
  const subjectOf = (position: number): Subject | undefined => subjectAt(mentions, position);
  const complaints = findComplaints(text, subjectOf).map(({ start, end: _, ...complaint }) => ({
    ...complaint,
    subject: subjectOf(start),
  }));
  return [...new Map(complaints.map((complaint) => [JSON.stringify(complaint), complaint])).values()];
}

const EXCERPT_LENGTH = 240;

/** Cuts a long paste down to the parts that name an object or a fault, so that it fits in an address. */
export function condenseError(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const mentions = findMentions(text);
  const complaints = findComplaints(text, (position) => subjectAt(mentions, position));
  if (!complaints.length) return text.slice(0, limit);
  const excerpts: Span[] = [];
  for (const { start, end } of [...mentions, ...complaints].sort((a, b) => a.start - b.start)) {
    const span = { start, end: Math.min(end, start + EXCERPT_LENGTH) };
    const last = excerpts.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else excerpts.push(span);
  }
  return [...new Set(excerpts.map(({ start, end }) => text.slice(start, end)))].join(' … ').slice(0, limit);
}
