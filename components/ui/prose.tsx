import { createElement, Fragment, type ReactNode } from 'react';
import { proseParts } from '@/lib/base/prose';

/** A long path wraps after a dot sooner than inside a name. */
const breakable = (text: string): ReactNode[] =>
  text.length < 24 ? [text] : text.split(/(?<=\.)/).flatMap((piece, key) => [piece, createElement('wbr', { key })]);

/** A message with its code spans set in monospace. Nothing in it is read as markup. */
export function Prose({ text }: { text: string }): ReactNode {
  const parts = proseParts(text).map((part) =>
    part.code ? createElement('code', { className: 'code-span' }, ...breakable(part.text)) : part.text,
  );
  return createElement(Fragment, null, ...parts);
}
