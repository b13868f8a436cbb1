import { useQuery } from '@tanstack/react-query';
import { lazy, type ReactNode, Suspense, useEffect } from 'react';
import { ComparePage } from '@/components/compare/compare-page';
import { CompareFilesPage } from '@/components/compare/files/files-page';
import { ProjectsPage } from '@/components/projects/projects-page';
import { ReleasePage } from '@/components/release/release-page';
import { useLocation, useSite } from '@/components/site/context';
import { MissingPage } from '@/components/site/missing-page';
import { read } from '@/components/site/queries';
import { TimelinePage } from '@/components/timeline/timeline-page';
import { Loading } from '@/components/ui/states';
import { matchRoute, type Route } from '@/lib/history/links';
import { type ProjectRoute, permanentPath } from '@/lib/history/permanent';

// These bring the whole rule catalogue with them.
const RulesPage = lazy(async () => ({ default: (await import('@/components/rules/rules-page')).RulesPage }));
const RulePage = lazy(async () => ({ default: (await import('@/components/rules/rule-page')).RulePage }));

function ProjectPages({ route }: { route: ProjectRoute }): ReactNode {
  const { backend, navigate } = useSite();
  const { pathname, href } = useLocation();
  const { data, error } = useQuery(read(backend, 'releases', route.project));
  const permanent = data && permanentPath(route, data.releases);
  const redirect = permanent?.moved && permanent.path + href.slice(pathname.length);
  useEffect(() => {
    if (redirect) navigate(redirect, { replace: true });
  }, [redirect, navigate]);

  if (error || (data && !permanent)) return <MissingPage />;
  if (!data || redirect) return <Loading>Loading {route.project}…</Loading>;
  if (route.page === 'timeline') return <TimelinePage key={route.project} project={route.project} />;
  if (route.page === 'release') return <ReleasePage project={route.project} tag={route.tag} />;
  return <ComparePage project={route.project} from={route.from} to={route.to} />;
}

function pageOf(route: Route | undefined): [title: string, page: ReactNode] {
  switch (route?.page) {
    case 'projects':
      return ['Projects', <ProjectsPage key="projects" />];
    case 'compare-files':
      return ['Compare files', <CompareFilesPage key="files" />];
    case 'rules':
      return ['Rules', <RulesPage key="rules" />];
    case 'rule':
      return [route.id, <RulePage key="rule" id={route.id} />];
    case 'timeline':
      return [`${route.project}: CRD history`, <ProjectPages key="project" route={route} />];
    case 'release':
      return [`${route.project} ${route.tag}`, <ProjectPages key="project" route={route} />];
    case 'compare':
      return [`${route.project} ${route.from} → ${route.to}`, <ProjectPages key="project" route={route} />];
    default:
      return ['Not found', <MissingPage key="missing" />];
  }
}

export function Routes(): ReactNode {
  const [title, page] = pageOf(matchRoute(useLocation().pathname));
  useEffect(() => {
    document.title = `${title} · crdlog`;
  }, [title]);
  return <Suspense fallback={<Loading>Loading the page…</Loading>}>{page}</Suspense>;
}
