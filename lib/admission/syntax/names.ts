/** The server's reasons for refusing a name. None means that it is valid. */
export type NameCheck = (name: string) => string[];

interface NameRule {
  pattern: string;
  limit: number;
  demand: string;
  examples: string[];
}

function nameCheck({ pattern, limit, demand, examples }: NameRule): NameCheck {
  const regex = new RegExp(`^(?:${pattern})$`);
  const shown = examples.map((example) => `'${example}', `).join(' or ');
  const mismatch = `${demand} (e.g. ${shown}regex used for validation is '${pattern}')`;
  return (name) => {
    if (name.length > limit) return [`must be no more than ${limit} characters`];
    return regex.test(name) ? [] : [mismatch];
  };
}

const LABEL = '[a-z0-9]([-a-z0-9]*[a-z0-9])?';
const QUALIFIED = '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]';
const ENDS = 'must start and end with an alphanumeric character';

export const dnsLabel = nameCheck({
  pattern: LABEL,
  limit: 63,
  demand: `a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and ${ENDS}`,
  examples: ['my-name', '123-abc'],
});

export const dnsSubdomain = nameCheck({
  pattern: `${LABEL}(\\.${LABEL})*`,
  limit: 253,
  demand: `a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', and ${ENDS}`,
  examples: ['example.com'],
});

export const dns1035Label = nameCheck({
  pattern: '[a-z]([-a-z0-9]*[a-z0-9])?',
  limit: 63,
  demand:
    "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an alphabetic character, and end with an alphanumeric character",
  examples: ['my-name', 'abc-123'],
});

export const labelValue = nameCheck({
  pattern: `(${QUALIFIED})?`,
  limit: 63,
  demand: `a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.', and ${ENDS}`,
  examples: ['MyValue', 'my_value', '12345'],
});

const namePart = nameCheck({
  pattern: QUALIFIED,
  limit: 63,
  demand: `must consist of alphanumeric characters, '-', '_' or '.', and ${ENDS}`,
  examples: ['MyName', 'my.name', '123-abc'],
});

/** A name with an optional DNS prefix, such as `example.com/tier`. */
export const qualifiedName: NameCheck = (name) => {
  const slash = name.indexOf('/');
  return [
    ...(slash < 0 ? [] : dnsSubdomain(name.slice(0, slash)).map((reason) => `prefix part ${reason}`)),
    ...namePart(name.slice(slash + 1)).map((reason) => `name part ${reason}`),
  ];
};

export const pathSegment: NameCheck = (name) =>
  name === '.' || name === '..'
    ? [`may not be '${name}'`]
    : ['/', '%'].filter((mark) => name.includes(mark)).map((mark) => `may not contain '${mark}'`);

/** The same check for the start of a name, which may end in a dash. */
export const asPrefix =
  (check: NameCheck): NameCheck =>
  (name) =>
    check(name.replace(/.-$/, 'a'));
