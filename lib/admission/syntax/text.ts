export const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

/** Kubernetes measures strings in code points, where JavaScript counts UTF-16 units. */
export const codePointCount = (text: string): number => (/[\ud800-\udbff]/.test(text) ? [...text].length : text.length);
