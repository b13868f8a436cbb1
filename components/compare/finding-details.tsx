import { BookOpen, History, Link as LinkIcon, MessageSquareText } from 'lucide-react';
import type { ReactNode } from 'react';
import { code } from '@/lib/base/prose';
import { renderFinding } from '@/lib/formats/notes/markdown';
import { proofYaml } from '@/lib/formats/proof';
import { links, placeOf } from '@/lib/history/links';
import type { Finding, Move } from '@/lib/rules/finding';
import { useSite } from '../site/context';
import { Link } from '../site/link';
import { Button, buttonClass } from '../ui/button';
import { CodeBlock } from '../ui/code-block';
import { CopyButton } from '../ui/copy-button';
import { Prose } from '../ui/prose';
import { SeverityMark } from '../ui/severity';
import { useComparison } from './context';
import { ProofView } from './proof-view';
import { useFindingLink } from './use-findings';

const QUIET = { variant: 'ghost', size: 'small' } as const;

function Remark({ title, text }: { title: string; text: string | undefined }): ReactNode {
  if (!text) return null;
  return (
    <p className="wrap-anywhere">
      <strong className="font-semibold">{title}.</strong> <Prose text={text} />
    </p>
  );
}

function MoveDetails({ to, move }: { to: string; move: Move }): ReactNode {
  const basis = move.configured ? 'as the configuration says' : `with ${Math.round(move.confidence * 100)}% confidence`;
  const rest = move.differences.length ? 'What still differs:' : 'Nothing inside it differs that affects a manifest.';
  return (
    <div>
      <Remark title="Moved" text={`Recognised at ${code(to)}, ${basis}. ${rest}`} />
      <ul className="mt-1 space-y-1">
        {move.differences.map(({ severity, message }) => (
          <li key={message} className="flex gap-2 wrap-anywhere">
            <SeverityMark severity={severity} className="mt-0.5" />
            <span>
              <Prose text={message} />
            </span>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Actions({ finding }: { finding: Finding }): ReactNode {
  const { absolute } = useSite();
  const { project, report, params, hrefWith } = useComparison();
  const linkOf = useFindingLink();
  const pair = report.definitions.find(({ name }) => name === finding.crd);
  // A finding between two API versions is on this page only while those two are chosen.
  const link =
    linkOf && (report.findings.includes(finding) ? linkOf(finding) : absolute(hrefWith({ path: params.path })));
  const [tag, crd] = pair?.next ? [report.to, pair.next.name] : [report.from, finding.crd];
  return (
    <div className="-ml-2 flex flex-wrap">
      {link && <CopyButton {...QUIET} label="Copy link" icon={<LinkIcon />} text={link} />}
      <CopyButton
        {...QUIET}
        label="Copy for an issue"
        icon={<MessageSquareText />}
        text={() => renderFinding(finding, link)}
      />
      {link && finding.path && (
        <Link href={links.release(project, tag, { ...placeOf(finding), crd })} className={buttonClass(QUIET)}>
          <History />
          Field history
        </Link>
      )}
      {/* Leaving the page would lose pasted files. */}
      <Link href={links.rule(finding.rule)} target={link ? undefined : '_blank'} className={buttonClass(QUIET)}>
        <BookOpen />
        <span className="sr-only">Rule</span> {finding.rule}
      </Link>
    </div>
  );
}

export default function FindingDetails({ finding }: { finding: Finding }): ReactNode {
  const { setDrafts, update } = useComparison();
  const { proof, error, move, movedTo } = finding;
  const commands = finding.commands?.join('\n');
  const tryProof = proof && proof.effect !== 'update-refused' && (
    <Button
      {...QUIET}
      onClick={() => {
        setDrafts({ manifests: proofYaml(proof).yaml });
        update({ view: 'check' });
      }}
    >
      Open in Check
    </Button>
  );
  return (
    <div className="space-y-3 text-sm">
      <Remark title="Accepted" text={finding.accepted} />
      <Remark title="What to do" text={finding.remedy} />
      <Remark title="Hint" text={finding.hint} />
      {move && movedTo && <MoveDetails to={movedTo} move={move} />}
      {error && <CodeBlock title="The error that people will see" code={error} />}
      {commands && (
        <CodeBlock
          title="Commands"
          code={commands}
          actions={<CopyButton {...QUIET} label="Copy commands" text={commands} />}
        />
      )}
      {proof && <ProofView proof={proof} action={tryProof} />}
      <Actions finding={finding} />
    </div>
  );
}
