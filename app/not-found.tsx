import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from '@/components/site/link';
import { buttonClass } from '@/components/ui/button';
import { Empty } from '@/components/ui/states';
import { links } from '@/lib/history/links';

export default function NotFound(): ReactNode {
  const action = (
    <Link href={links.projects()} className={buttonClass()}>
      See the projects
    </Link>
  );
  return (
    <Empty title="There is no page at this address" icon={<SearchX />} action={action}>
      Check the link for a typing mistake, or search for a project, a kind or a field.
    </Empty>
  );
}
