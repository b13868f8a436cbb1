'use client';

import { Download } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { Button } from './button';

interface DownloadButtonProps extends ComponentProps<typeof Button> {
  file: string;
  text: string | (() => string | Promise<string>);
}

/** Saves text that the page made itself as a file. */
export function DownloadButton({ file, text, children = 'Download', ...props }: DownloadButtonProps): ReactNode {
  async function save(): Promise<void> {
    const href = URL.createObjectURL(new Blob([typeof text === 'string' ? text : await text()]));
    Object.assign(document.createElement('a'), { href, download: file }).click();
    URL.revokeObjectURL(href);
  }
  return (
    <Button onClick={save} {...props}>
      <Download />
      {children}
    </Button>
  );
}
