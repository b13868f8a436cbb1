import { createElement, Fragment, type ReactNode } from 'react';
import { proseParts } from '@/lib/crd/prose';

/** A message with its code spans set in monospace. Nothing in it is read as markup. */
export function Prose({ text }: { text: string }): ReactNode {
  const parts = proseParts(text).map((part) =>
    part.code ? createElement('code', { className: 'code-span' }, part.text) : part.text,
  );
  return createElement(Fragment, null, ...parts);
}
