import type { ReactNode } from 'react';
import { InstallView } from '../install/install-view';
import { useComparison } from './context';

/** Every fault of the new side, whichever release brought it. */
export default function InstallTab(): ReactNode {
  const { backend, project, to, params } = useComparison();
  return <InstallView backend={backend} project={project} tag={to} kubernetes={params.kubernetes} />;
}
