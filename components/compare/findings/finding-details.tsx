import { BookOpen, History, Link as LinkIcon, MessageSquareText, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '@/lib/base/prose';
import { type Listed, paramsFor } from '@/lib/formats/page/selection';
import { PROOF_EFFECTS, proofYaml } from '@/lib/formats/proof';
import { rewriteCaption, rewriteDiff } from '@/lib/formats/rewrite';
import { links, placeOf } from '@/lib/history/links';
import type { Move, Proof } from '@/lib/rules/finding';
import { useManifests } from '../../check/use-manifests';
import { FaultPlace } from '../../install/fault-place';
import { Link } from '../../site/link';
import { Button, buttonClass } from '../../ui/button';
import { CodeBlock } from '../../ui/code-block';
import { CopyButton } from '../../ui/copy-button';
import { Disclosure } from '../../ui/disclosure';
import { Prose } from '../../ui/prose';
import { SeverityMark } from '../../ui/severity';
import { useComparison } from '../context';
import { ProofEvidence } from '../proof-view';
import { useScene } from '../schemas/context';
import { useShareLink } from '../use-report';
import { BeforeAndAfter } from './before-and-after';
import { OtherPlaces } from './other-places';
import { Procedures } from './procedures';

const QUIET = { variant: 'ghost', size: 'small' } as const;

function MoveDifferences({ move: { differences } }: { move: Move }): ReactNode {
  return (
    <Disclosure title="Besides the move" about={counted(differences.length, 'difference')}>
      <ul className="space-y-1 pl-4">
        {differences.map(({ severity, message }) => (
          <li key={message} className="flex gap-2 wrap-anywhere">
            <SeverityMark severity={severity} className="mt-0.5" />
            <span>
              <Prose text={message} />
            </span>
          </li>
        ))}
      </ul>
    </Disclosure>
  );
}

function OpenInCheck({ proof }: { proof: Proof }): ReactNode {
  const { update } = useComparison();
  const { add } = useManifests();
  function open(): void {
    add(proofYaml(proof).yaml);
    update({ view: 'check' });
  }
  return (
    <Button {...QUIET} onClick={open}>
      <ShieldCheck />
      Open in Check
    </Button>
  );
}

function Actions({ listed }: { listed: Listed }): ReactNode {
  const { project, overview, pasted } = useComparison();
  const { report } = useScene();
  const { finding } = listed;
  const link = useShareLink()?.(paramsFor(report, listed));
  const { old, next } = report.pair;
  const [tag, crd] = next ? [overview.to, next.name] : [overview.from, old?.name];
  const markdown = async (): Promise<string> =>
    (await import('@/lib/formats/notes/markdown')).renderFinding(finding, link);
  return (
    <div className="-ml-2 flex flex-wrap">
      {link && <CopyButton {...QUIET} label="Copy link" icon={<LinkIcon />} text={link} />}
      <CopyButton {...QUIET} label="Copy as Markdown" icon={<MessageSquareText />} text={markdown} />
      {finding.proof && !finding.proof.update && <OpenInCheck proof={finding.proof} />}
      {!pasted && finding.path && (
        <Link href={links.release(project, tag, { ...placeOf(finding), crd })} className={buttonClass(QUIET)}>
          <History />
          Field history
        </Link>
      )}
      <Link href={links.rule(finding.rule)} className={buttonClass(QUIET)}>
        <BookOpen />
        <span className="sr-only">Rule</span> {finding.rule}
      </Link>
    </div>
  );
}

/** The edit to make, and one click away the steps and the evidence. */
export default function FindingDetails({ listed }: { listed: Listed }): ReactNode {
  const { finding } = listed;
  const { proof, error, move, procedures, rewrite } = finding;
  const [diff, caption] = rewrite ? [rewriteDiff(rewrite), rewriteCaption(rewrite)] : [];
  return (
    <>
      {diff && <BeforeAndAfter diff={diff} kinds={rewrite?.kinds} />}
      {caption && (
        <p className="text-muted text-xs">
          <Prose text={caption} />
        </p>
      )}
      {finding.at && <FaultPlace finding={finding} />}
      <div>
        {procedures && <Procedures procedures={procedures} />}
        {proof && (
          <Disclosure title="Proof" about={`${PROOF_EFFECTS[proof.effect]}.`}>
            <ProofEvidence proof={proof} />
          </Disclosure>
        )}
        {error && (
          <Disclosure title="The error that people will see">
            <CodeBlock code={error} />
          </Disclosure>
        )}
        {move && move.differences.length > 0 && <MoveDifferences move={move} />}
        <OtherPlaces listed={listed} />
        <Actions listed={listed} />
      </div>
    </>
  );
}
