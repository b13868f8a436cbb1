import type { Metadata } from 'next';

export const metadata: Metadata = {
  title: 'Rules',
  description: 'Every kind of change to a CRD that crdlog reports, with its severity, its reason and its remedy.',
};

export { RulesPage as default } from '@/components/rules/rules-page';
