/** The object that an error is about, as far as the error says. */
export interface Subject {
  kind?: string;
  group?: string;
  version?: string;
  /** The object's own name, which for a CRD or an XRD tells which one it is. */
  name?: string;
}

/** A stretch of a pasted text. */
export interface Span {
  start: number;
  end: number;
}

export interface Mention extends Span {
  subject: Subject;
}

/** Logs escape the quotes of what they pass on, and chat programs curl them. */
export const QUOTE = String.raw`\\*["\u201c\u201d']`;
const KIND = '(?<kind>[A-Z][A-Za-z0-9]*)';
const GROUP = '(?<group>[a-z0-9][a-z0-9.-]*)';
const VERSION = '(?<version>[a-z][a-z0-9]*)';
const NAME = String.raw`(?<name>[\w.:-]+)`;
const START = String.raw`(?<![\w./-])`;

/** How errors say that a cluster does not serve a kind: client-go, then Argo CD twice. */
export const NOT_SERVED_FORMS = [
  `no matches for kind ${QUOTE}${KIND}${QUOTE} in version ${QUOTE}(?:${GROUP}/)?${VERSION}`,
  `could not find version ${QUOTE}${VERSION}${QUOTE} of ${GROUP}?/${KIND}`,
  `could not find ${GROUP}?/${KIND} for requested resource`,
];

/** OLM's refusal to drop a stored version. */
export const DATA_LOSS_FORM = `[Rr]isk of data loss updating (?:${QUOTE})?(?<name>[\\w.-]+)`;

const FORMS = [
  ...NOT_SERVED_FORMS,
  // The API server and kubectl.
  `${START}${KIND}(?:\\.${GROUP})? ${QUOTE}${NAME}${QUOTE} is invalid`,
  `${START}${KIND} in version ${QUOTE}${VERSION}${QUOTE} cannot be handled`,
  `${START}${GROUP}?/${VERSION}, Kind=${KIND}`,
  // The validation that Helm 3 and older kubectl do themselves.
  `ValidationError\\(${KIND}`,
  // Helm, then Flux.
  `cannot patch ${QUOTE}${NAME}${QUOTE} with kind ${KIND}`,
  `${START}${KIND}/(?:[\\w.-]+/)?${NAME} (?:dry-run|apply) failed`,
].map((form) => new RegExp(form, 'g'));

export const spanOf = (match: RegExpExecArray): Span => ({ start: match.index, end: match.index + match[0].length });

/** The named groups that took part in a match. */
export const capturesOf = ({ groups = {} }: RegExpExecArray): Subject =>
  Object.fromEntries(Object.entries(groups).filter(([, value]) => value !== undefined));

export const DEFINITION_KINDS: readonly (string | undefined)[] = [
  'CustomResourceDefinition',
  'CompositeResourceDefinition',
];

/** Each place where a text names an object, in order. */
export function findMentions(text: string): Mention[] {
  const objects = FORMS.flatMap((form) => [...text.matchAll(form)]).map((match) => ({
    ...spanOf(match),
    subject: capturesOf(match),
  }));
  const definitions = [...text.matchAll(new RegExp(DATA_LOSS_FORM, 'g'))].map((match) => ({
    ...spanOf(match),
    subject: { kind: DEFINITION_KINDS[0], ...capturesOf(match) },
  }));
  return [...objects, ...definitions].sort((a, b) => a.start - b.start);
}

/** The object last named before a position. Tools wrap each other's errors, so its other mentions fill in the rest. */
export function subjectAt(mentions: Mention[], position: number): Subject | undefined {
  const nearest = (mentions.findLast(({ start }) => start <= position) ?? mentions[0])?.subject;
  const alike = mentions.filter(({ start, subject }) => start <= position && subject.kind === nearest?.kind);
  return nearest && Object.assign({}, ...alike.map(({ subject }) => subject), nearest);
}
