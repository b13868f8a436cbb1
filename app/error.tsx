'use client';

import type { ReactNode } from 'react';
import { Failed } from '@/components/ui/states';

const EXPLANATION = new Error(
  'Nothing stored was changed. If it fails again, the log of `crdlog serve` has the reason.',
);

export default function ErrorPage(): ReactNode {
  return <Failed title="This page could not be shown" error={EXPLANATION} retry={() => location.reload()} />;
}
