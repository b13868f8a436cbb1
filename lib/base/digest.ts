const BYTES = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));

function hex(lane: number): string {
  const bits = lane ^ (lane >>> 15);
  return `${BYTES[bits >>> 24]}${BYTES[(bits >>> 16) & 255]}${BYTES[(bits >>> 8) & 255]}${BYTES[bits & 255]}`;
}

/** Past every code unit, so that no text can pass for the end of one, or for a missing one. */
const [END, MISSING] = [0x10000, 0x10001];

/**
 * 64 bits of some texts, in hex. It names things and guards nothing: a report takes thousands, which a cryptographic hash
 * in JavaScript makes slow. Finding ids come from it, so it must never change.
 */
export function digest(texts: readonly (string | undefined)[]): string {
  const { imul } = Math;
  let first = 0x811c9dc5 | 0;
  let second = 0x9e3779b9 | 0;
  for (let at = 0; at < texts.length; at++) {
    const text = texts[at] ?? '';
    const { length } = text;
    for (let i = 0; i <= length; i++) {
      const unit = i < length ? text.charCodeAt(i) : texts[at] === undefined ? MISSING : END;
      first = imul(first ^ unit, 0x01000193);
      second = imul((second ^ (second >>> 13)) + unit, 0x5bd1e995);
    }
  }
  return hex(imul(second, 0x85ebca6b)) + hex(first);
}
