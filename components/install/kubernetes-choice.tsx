import clsx from 'clsx';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { KUBERNETES_VERSIONS, type Kubernetes } from '@/lib/admission/kubernetes';
import { Link } from '../site/link';
import { Dropdown } from '../ui/dropdown';

interface KubernetesChoiceProps {
  chosen: Kubernetes | undefined;
  hrefWith(patch: { kubernetes: Kubernetes | undefined }): string;
}

/** Chooses the version of Kubernetes as which everything on the page is judged. */
export function KubernetesChoice({ chosen, hrefWith }: KubernetesChoiceProps): ReactNode {
  return (
    <Dropdown label={chosen ? `Kubernetes ${chosen}` : 'Your Kubernetes'} className="p-1 sm:right-0">
      <ul aria-label="Kubernetes versions">
        {[undefined, ...KUBERNETES_VERSIONS].map((kubernetes) => (
          <li key={kubernetes ?? 'any'}>
            <Link
              href={hrefWith({ kubernetes })}
              aria-current={kubernetes === chosen || undefined}
              className="flex h-8 items-center gap-2 whitespace-nowrap rounded-md px-2 text-xs -outline-offset-2 hover:bg-inset"
            >
              <Check className={clsx('size-3.5', kubernetes !== chosen && 'invisible')} />
              {kubernetes ?? 'The newest that serves each CRD'}
            </Link>
          </li>
        ))}
      </ul>
    </Dropdown>
  );
}
