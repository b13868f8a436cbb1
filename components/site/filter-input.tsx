'use client';

import { type ReactNode, type Ref, useEffect, useEffectEvent, useState } from 'react';
import { SearchInput } from '../ui/input';
import { useSettled } from './use-settled';

const TYPING_PAUSE_MS = 200;

interface FilterProps {
  label: string;
  /** What the address has. */
  value: string | undefined;
  onChange(text: string | undefined): void;
  className?: string;
  ref?: Ref<HTMLInputElement>;
}

/** A filter whose every change is a request or a search, so it reports only once typing pauses. */
export function FilterInput({ value = '', onChange, ...props }: FilterProps): ReactNode {
  const [text, setText] = useState(value);
  const settled = useSettled(text.trim(), TYPING_PAUSE_MS);
  const report = useEffectEvent((typed: string) => typed !== value && onChange(typed || undefined));
  const follow = useEffectEvent((address: string) => address !== settled && setText(address));
  useEffect(() => void report(settled), [settled]);
  useEffect(() => void follow(value), [value]);
  return <SearchInput {...props} maxLength={200} value={text} onChange={({ target }) => setText(target.value)} />;
}
