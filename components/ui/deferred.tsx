'use client';

import { Component, type ReactNode, Suspense } from 'react';
import { Failed, Loading } from './states';

interface DeferredProps {
  /** Such as "the notes". */
  what: string;
  /** For a menu or a dialog, which takes no room in the page: nothing shows while it loads, and a failure floats. */
  floating?: boolean;
  children: ReactNode;
}

const EXPLANATION = new Error('The connection may have dropped, or crdlog was updated. What you typed is kept.');

/** Holds a part whose script loads on first use. If that fails, the rest of the page stays. */
export class Deferred extends Component<DeferredProps, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    const { what, floating, children } = this.props;
    if (!this.state.failed)
      return <Suspense fallback={!floating && <Loading>Opening {what}…</Loading>}>{children}</Suspense>;
    return (
      <div className={floating ? 'card fixed right-4 bottom-4 z-50 ml-4 max-w-sm shadow-xl' : undefined}>
        {/* A browser remembers a failed import until the page is loaded again. */}
        <Failed title={`Could not open ${what}`} error={EXPLANATION} retry={() => location.reload()} />
      </div>
    );
  }
}
