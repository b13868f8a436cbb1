import type { ReactNode } from 'react';
import { code } from '@/lib/base/prose';
import { links } from '@/lib/history/links';
import { exampleReport } from '@/lib/report/example';
import { ruleById } from '@/lib/rules/catalogue';
import type { RuleExample } from '@/lib/rules/rule';
import { ProofView } from '../compare/proof-view';
import { Link } from '../site/link';
import { buttonClass } from '../ui/button';
import { CodeBlock } from '../ui/code-block';
import { Prose } from '../ui/prose';
import { SeverityBadge } from '../ui/severity';
import { Empty } from '../ui/states';
import { ExampleDiff } from './example-diff';

/** An edit, and what the rule really says of it: the example is run, not described. */
function Example({ rule, example }: { rule: string; example: RuleExample }): ReactNode {
  const finding = exampleReport(example).findings.find((found) => found.rule === rule);
  return (
    <section className="card">
      <div className="card-header justify-between">
        <h3 className="font-semibold">
          <Prose text={example.title} />
        </h3>
        <SeverityBadge severity={example.severity} />
      </div>
      <ExampleDiff example={example} />
      {finding && (
        <div className="space-y-3 border-t p-3">
          <p>
            <Prose text={finding.message} />
          </p>
          {finding.error && <CodeBlock title="The error that people will see" code={finding.error} />}
          {finding.commands && finding.remedy && (
            <p>
              <Prose text={finding.remedy} />
            </p>
          )}
          {finding.commands && <CodeBlock title="Commands" code={finding.commands.join('\n')} />}
          {finding.proof && <ProofView proof={finding.proof} />}
        </div>
      )}
    </section>
  );
}

export function RulePage({ id }: { id: string }): ReactNode {
  const rule = ruleById(id);
  if (!rule) {
    const action = (
      <Link href={links.rules()} className={buttonClass()}>
        See all rules
      </Link>
    );
    return (
      <Empty title="No such rule" action={action}>
        <Prose text={`The catalogue has no rule ${code(id)}.`} />
      </Empty>
    );
  }
  return (
    <div className="page max-w-5xl space-y-4 py-6">
      <nav aria-label="Breadcrumb" className="text-muted">
        <Link href={links.rules()} className="link">
          Rules
        </Link>{' '}
        / <span className="font-mono text-[0.8125rem]">{rule.id}</span>
      </nav>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <h1 className="font-semibold text-2xl tracking-tight">
          <Prose text={rule.title} />
        </h1>
        <SeverityBadge severity={rule.severity} />
      </div>
      <p className="max-w-3xl text-base">
        <Prose text={rule.explanation} />
      </p>
      <h2 className="mb-1 pt-2 font-semibold text-base">What to do</h2>
      <p className="max-w-3xl text-base">
        <Prose text={rule.remedy} />
      </p>
      <p>
        <a href={rule.reference} rel="noreferrer" className="link">
          Read more at {new URL(rule.reference).hostname}
        </a>
      </p>
      <h2 className="mb-2 pt-2 font-semibold text-base">{rule.examples.length === 1 ? 'Example' : 'Examples'}</h2>
      {rule.examples.map((example) => (
        <Example key={example.title} rule={rule.id} example={example} />
      ))}
    </div>
  );
}
