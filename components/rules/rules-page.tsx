import type { ReactNode } from 'react';
import { links } from '@/lib/history/links';
import { RULES } from '@/lib/rules/catalogue';
import { SEVERITIES, type Severity } from '@/lib/rules/finding';
import { Link } from '../site/link';
import { Prose } from '../ui/prose';
import { SeverityBadge } from '../ui/severity';

const MEANINGS: Record<Severity, string> = {
  breaking: 'Something that worked stops working: a manifest is refused, data is dropped, or a version goes away.',
  caution: 'Nothing is known to be refused, but behaviour shifts, or the change could not be shown harmless.',
  safe: 'Everything that was accepted still is, and is stored the same.',
  docs: 'Only descriptions, messages, examples or titles differ.',
};

export function RulesPage(): ReactNode {
  return (
    <div className="page max-w-5xl space-y-5 py-6">
      <div>
        <h1 className="font-semibold text-2xl tracking-tight">Rules</h1>
        <p className="mt-1 text-muted">
          Every finding comes from one of these {RULES.length} rules. Each is listed under the severity of its plain
          case; a finding is judged by what the whole field accepts, so it may be milder or worse.
        </p>
      </div>
      {SEVERITIES.map((severity) => (
        <section key={severity} aria-label={severity} className="card overflow-hidden">
          <div className="card-header">
            <h2 className="flex">
              <SeverityBadge severity={severity} />
            </h2>
            <p className="text-muted">{MEANINGS[severity]}</p>
          </div>
          <ul className="divide-y divide-line-soft">
            {RULES.filter((rule) => rule.severity === severity).map(({ id, title }) => (
              <li key={id}>
                <Link
                  href={links.rule(id)}
                  className="grid items-baseline gap-x-4 px-3 py-2 -outline-offset-2 hover:bg-subtle sm:grid-cols-[17rem_1fr]"
                >
                  <span className="font-mono text-[0.8125rem] text-accent">{id}</span>
                  <span>
                    <Prose text={title} />
                  </span>
                </Link>
              </li>
            ))}
          </ul>
        </section>
      ))}
    </div>
  );
}
