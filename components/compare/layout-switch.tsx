import type { ReactNode } from 'react';
import type { Layout } from '@/lib/history/links';
import { Segmented } from '../ui/tabs';
import { useIsPhone } from '../ui/use-media';
import { useComparison } from './context';

const OPTIONS = [
  { value: 'split', label: 'Split' },
  { value: 'unified', label: 'Unified' },
] as const;

export function useLayout(): Layout {
  const phone = useIsPhone();
  return useComparison().params.layout ?? (phone ? 'unified' : 'split');
}

export function LayoutSwitch(): ReactNode {
  const { update } = useComparison();
  return <Segmented label="Layout" value={useLayout()} options={OPTIONS} onChange={(layout) => update({ layout })} />;
}
