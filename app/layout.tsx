import type { Metadata } from 'next';
import { headers } from 'next/headers';
import type { ReactNode } from 'react';
import { SearchButton } from '@/components/search/search-button';
import { Shell } from '@/components/shell/shell';
import { baseOf, originOf } from './_site/origin';
import { Providers } from './_site/providers';
import './globals.css';

export async function generateMetadata(): Promise<Metadata> {
  return {
    metadataBase: new URL(originOf(await headers())),
    title: { default: 'crdlog', template: '%s · crdlog' },
    description: 'What changed in a project’s Kubernetes CRDs, what breaks, and the proof.',
    icons: `${baseOf(await headers())}/icon.svg`,
  };
}

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  return (
    // theme.js sets `data-theme` before React starts.
    <html lang="en" suppressHydrationWarning>
      <head>
        <script src={`${baseOf(await headers())}/theme.js`} async blocking="render" />
      </head>
      <body>
        <Providers origin={originOf(await headers())}>
          <Shell search={<SearchButton />}>{children}</Shell>
        </Providers>
      </body>
    </html>
  );
}
