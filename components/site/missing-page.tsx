'use client';

import { useQuery } from '@tanstack/react-query';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { buttonClass } from '@/components/ui/button';
import { Prose } from '@/components/ui/prose';
import { Empty, Failed, Loading } from '@/components/ui/states';
import { isUserError } from '@/lib/base/error';
import { LATEST, links, matchRoute, type Route } from '@/lib/history/links';
import { nearestTags } from '@/lib/history/tags';
import { useLocation, useSite } from './context';
import { Link } from './link';
import { read } from './queries';

/** The tags that a route names, each with the way to put another in its place. */
function tagsOf(route: Route | undefined): [tag: string, hrefWith: (tag: string) => string][] {
  if (route?.page === 'release') return [[route.tag, (tag) => links.release(route.project, tag)]];
  if (route?.page !== 'compare') return [];
  return [
    [route.from, (tag) => links.compare(route.project, tag, route.to)],
    [route.to, (tag) => links.compare(route.project, route.from, tag)],
  ];
}

const choice = (href: string, label: string): ReactNode => (
  <Link key={href} href={href} className={buttonClass()}>
    {label}
  </Link>
);

/** Says which part of an address names nothing, and offers the nearest that does. */
export function MissingPage(): ReactNode {
  const { pathname, href } = useLocation();
  const route = matchRoute(pathname);
  const project = route && 'project' in route ? route.project : '';
  const { data, error } = useQuery({
    ...read(useSite().backend, 'releases', project),
    enabled: project !== '',
    staleTime: 0,
    // Asking again clears the error, and the page that opened this one for that error would close it.
    retryOnMount: false,
  });
  if (project && !data && !error) return <Loading>Looking for the nearest release…</Loading>;
  if (error && !(isUserError(error) && error.kind === 'not-found'))
    return <Failed title={`Could not load ${project}`} error={error} retry={() => location.reload()} />;

  const tags = data?.releases.map(({ tag }) => tag) ?? [];
  const [missing, hrefWith] = tagsOf(route).find(([tag]) => !tags.includes(tag) && tag !== LATEST) ?? [];
  if (error || !missing || !hrefWith)
    return (
      <Empty
        title={error ? 'There is no such project here' : 'There is no page at this address'}
        icon={<SearchX />}
        action={choice(links.projects(), 'See the projects')}
      >
        <Prose
          text={error?.message ?? 'Check the link for a typing mistake, or search for a project, a kind or a field.'}
        />
      </Empty>
    );
  const nearest = nearestTags(missing, tags).map((tag) => choice(hrefWith(tag) + href.slice(pathname.length), tag));
  return (
    <Empty
      title="There is no such release"
      icon={<SearchX />}
      action={[...nearest, choice(links.timeline(project), 'All releases')]}
    >
      {project} has no release <code className="code-span">{missing}</code>. These are the nearest.
    </Empty>
  );
}
