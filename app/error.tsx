'use client';

import type { ReactNode } from 'react';
import { Failed } from '@/components/ui/states';

const EXPLANATION = new Error('Try again in a moment. Whoever runs this server finds the reason in its log.');

export default function ErrorPage(): ReactNode {
  return <Failed title="This page could not be shown" error={EXPLANATION} retry={() => location.reload()} />;
}
