'use client';

import { Close, Content, Overlay, Portal, Root, Title } from '@radix-ui/react-dialog';
import { X } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { Button } from './button';

interface DialogProps {
  title: string;
  open: boolean;
  onOpenChange: (open: boolean) => void;
  children: ReactNode;
}

export function Dialog({ title, open, onOpenChange, children }: DialogProps): ReactNode {
  const opener = useRef<HTMLElement>(null);
  return (
    <Root open={open} onOpenChange={onOpenChange}>
      <Portal>
        <Overlay className="fixed inset-0 z-40 bg-scrim" />
        <Content
          aria-describedby={undefined}
          onOpenAutoFocus={() => {
            opener.current = document.activeElement as HTMLElement;
          }}
          onCloseAutoFocus={() => opener.current?.focus({ preventScroll: true })}
          className="card fixed inset-x-4 top-[12vh] z-50 mx-auto max-h-[76vh] max-w-lg overflow-auto shadow-xl"
        >
          <div className="card-header justify-between">
            <Title className="font-semibold">{title}</Title>
            <Close asChild>
              <Button variant="ghost" size="small-icon" aria-label="Close">
                <X />
              </Button>
            </Close>
          </div>
          <div className="p-4">{children}</div>
        </Content>
      </Portal>
    </Root>
  );
}
