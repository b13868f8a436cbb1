import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { useTheme } from '../shell/theme';
import { useSite } from '../site/context';
import { Failed, Loading } from '../ui/states';
import type * as Bundle from './monaco.asset';

export type MonacoBundle = typeof Bundle;

export const EDITOR_OPTIONS = {
  automaticLayout: true,
  minimap: { enabled: false },
  fontFamily: 'ui-monospace, SFMono-Regular, "SF Mono", Menlo, Consolas, "Liberation Mono", monospace',
  fontSize: 12,
  lineHeight: 20,
  lineNumbersMinChars: 3,
  padding: { top: 8, bottom: 8 },
  scrollBeyondLastLine: false,
  scrollbar: { alwaysConsumeMouseWheel: false, useShadows: false },
  stickyScroll: { enabled: false },
  renderFinalNewline: 'on',
  guides: { indentation: false },
  overviewRulerBorder: false,
  hideCursorInOverviewRuler: true,
  renderLineHighlight: 'none',
  occurrencesHighlight: 'off',
  fixedOverflowWidgets: true,
  dropIntoEditor: { enabled: false },
  wordWrap: 'on',
} as const;

/** Loads Monaco on first use. It is built apart from the pages (scripts/build-assets.ts), and served beside them. */
export function WithMonaco({ children }: { children: (bundle: MonacoBundle) => ReactNode }): ReactNode {
  const url = useSite().asset('assets/monaco.js');
  const { data, error } = useQuery({
    queryKey: ['monaco'],
    queryFn: async (): Promise<MonacoBundle> => ({ ...(await import(/* webpackIgnore: true */ url)) }),
    staleTime: Number.POSITIVE_INFINITY,
    retry: false,
  });
  const theme = useTheme();
  useEffect(() => data?.monaco.editor.setTheme(theme), [data, theme]);
  // A browser remembers a failed import until the page is loaded again.
  if (error) return <Failed title="The editor could not be loaded" error={error} retry={() => location.reload()} />;
  return data ? children(data) : <Loading>Loading the editor…</Loading>;
}
