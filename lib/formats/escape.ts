import { code, proseParts } from '../base/prose';

/** Text as one line of Markdown in which nothing is markup, a link or a mention. */
export const escapeMarkdown = (text: string): string =>
  text
    .replace(/\s*[\p{Cc}\u2028\u2029]+\s*/gu, ' ')
    .replace(/[\\`*_[\]<>|~&$]|^[#+-]|(?<=^\d+)[.)](?= )/g, '\\$&')
    .replace(/@(?=\w)|:(?=\/\/)|(?<=www)(?=\.)/gi, '$&\u2060');

/** Prose as Markdown, in which nothing but its code spans is markup. */
export const proseMarkdown = (message: string): string =>
  proseParts(message)
    .map((part) => (part.code ? code(part.text) : escapeMarkdown(part.text)))
    .join('');

/** A code block that nothing in `text` can close. */
export function fenced(text: string, language = ''): string {
  const longest = (text.match(/`{3,}/g) ?? []).reduce((length, run) => Math.max(length, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

/** `label` is Markdown already. */
export const markdownLink = (label: string, url: string): string =>
  `[${label}](${url.replace(/[\s<>()\\]/g, (character) => (/\s/.test(character) ? encodeURIComponent(character) : `%${character.charCodeAt(0).toString(16)}`))})`;
