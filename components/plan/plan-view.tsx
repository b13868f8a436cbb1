import { useQuery } from '@tanstack/react-query';
import { proxy } from 'comlink';
import type { ReactNode } from 'react';
import { digest } from '@/lib/base/digest';
import { planMarkdown } from '@/lib/formats/plan/markdown';
import { sourceWords } from '@/lib/history/plan/source-words';
import type { Plan } from '@/lib/migrate/plan/types';
import { objectSentences, routeSentence, wayBackSentence } from '@/lib/migrate/plan/wording';
import { shellWord } from '@/lib/rules/procedures/shell';
import { useAnalyse } from '../check/analysis';
import { useComparison } from '../compare/context';
import { useSite } from '../site/context';
import { read } from '../site/queries';
import { useDraft } from '../site/use-draft';
import { useSettled } from '../site/use-settled';
import { CodeBlock } from '../ui/code-block';
import { CopyButton } from '../ui/copy-button';
import { DownloadButton } from '../ui/download-button';
import { Prose } from '../ui/prose';
import { Empty, Failed, Loading, Notice } from '../ui/states';
import type { PlanBackend } from './operation';
import { ReleaseStrip } from './release-strip';
import { StartingPoint } from './starting-point';
import { StopSteps } from './stop-steps';

const TYPING_PAUSE_MS = 250;

function Route({ plan, tags }: { plan: Plan; tags: string[] }): ReactNode {
  return (
    <section aria-label="The way there" className="card">
      <div className="card-header">
        <h2 className="mr-auto font-semibold">
          <Prose text={routeSentence(plan)} />
        </h2>
        <DownloadButton size="small" file="runbook.md" text={() => planMarkdown(plan)}>
          Runbook
        </DownloadButton>
      </div>
      <ReleaseStrip plan={plan} tags={tags} />
      <p className="border-t px-3 py-2 text-muted wrap-anywhere">
        <Prose text={[wayBackSentence(plan) ?? [], ...objectSentences(plan)].flat().join(' ')} />
      </p>
    </section>
  );
}

function ProjectPlan(): ReactNode {
  const { project, from, to, params } = useComparison();
  const { kubernetes } = params;
  const { backend } = useSite();
  const analyse = useAnalyse();
  const draft = useDraft<string>(`cluster ${project}`);
  const crds = useSettled(draft.value?.trim() ? draft.value : undefined, TYPING_PAUSE_MS);
  const { data, error, refetch } = useQuery({
    queryKey: ['plan', project, from, to, kubernetes, digest([crds])],
    async queryFn({ client }) {
      const timeline = await client.ensureQueryData(read(backend, 'timeline', project));
      const source: PlanBackend = {
        timeline: async () => timeline,
        snapshot: (...input) => backend.snapshot(...input),
        definition: (...input) => backend.definition(...input),
        report: (...input) => backend.report(...input),
      };
      const plan = await analyse('plan', { project, from, to, kubernetes, crds }, proxy(source));
      const tags = timeline.releases.filter(
        ({ tag, prerelease }) => !prerelease || tag === plan.from || tag === plan.to,
      );
      return { plan, tags: tags.map(({ tag }) => tag), source: sourceWords(timeline.project) };
    },
    gcTime: 0,
    retry: false,
  });
  const plan = error ? undefined : data?.plan;
  const command = data && `crdlog plan ${[...data.source, `--to=${data.plan.to}`].map(shellWord).join(' ')}`;
  return (
    <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_26rem]">
      <div className="space-y-4">
        {error ? (
          <Failed title="No plan could be made" error={error} retry={refetch} />
        ) : data ? (
          <>
            <Route plan={data.plan} tags={data.tags} />
            {data.plan.blockers.map(({ message }) => (
              <Notice key={message} tone="breaking">
                <Prose text={message} />
              </Notice>
            ))}
            {data.plan.stops.map((stop) => (
              <StopSteps key={stop} plan={data.plan} stop={stop} />
            ))}
          </>
        ) : (
          <Loading>Planning…</Loading>
        )}
      </div>
      <div className="space-y-4">
        <StartingPoint draft={draft} plan={plan} />
        {command && (
          <CodeBlock
            title="To check your live objects too"
            code={command}
            actions={<CopyButton variant="ghost" size="small" label="Copy" text={command} />}
          />
        )}
      </div>
    </div>
  );
}

export default function PlanView(): ReactNode {
  if (!useComparison().pasted) return <ProjectPlan />;
  return (
    <Empty title="A plan needs a project's releases">
      Two files do not say where an upgrade can stop. Add the project, or follow the steps on the Notes tab.
    </Empty>
  );
}
