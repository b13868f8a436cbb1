import { useEffect, useEffectEvent, useRef, useState } from 'react';

const TYPING_PAUSE_MS = 150;

/** The text in a search box. It is reported once typing pauses, and follows a search that changes from outside. */
export function useTyping(search: string, onSearch: (search: string) => void): [string, (text: string) => void] {
  const [typed, setTyped] = useState(search);
  const reported = useRef(search);
  const report = useEffectEvent((text: string) => {
    if (text === search) return;
    reported.current = text;
    onSearch(text);
  });
  useEffect(() => {
    const timer = setTimeout(() => report(typed.trim()), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  useEffect(() => {
    if (search !== reported.current) setTyped(search);
    reported.current = search;
  }, [search]);
  return [typed, setTyped];
}
