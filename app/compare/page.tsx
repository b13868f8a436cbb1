import type { Metadata } from 'next';

export const metadata: Metadata = {
  title: 'Compare files',
  description: 'Paste or drop two versions of a CRD and see what breaks. The files never leave your browser.',
};

export { CompareFilesPage as default } from '@/components/compare/files/files-page';
