import { Terminal } from 'lucide-react';
import type { ReactNode } from 'react';
import { PROOF_EFFECTS, proofYaml } from '@/lib/formats/proof';
import type { Proof } from '@/lib/rules/finding';
import { CodeBlock } from '../ui/code-block';
import { CopyButton } from '../ui/copy-button';

const ANSWERS: Record<Proof['effect'], string> = {
  rejected: 'The API server’s error',
  'update-refused': 'The API server’s error on the second manifest',
  pruned: 'The API server’s warning, which many clients never show',
};

/** A manifest that shows the harm, with its offending line marked, and what the API server says to it. */
export function ProofEvidence({ proof }: { proof: Proof }): ReactNode {
  const { yaml, markedLine, command } = proofYaml(proof);
  return (
    <div className="grid grid-cols-1 items-start gap-2 xl:grid-cols-2">
      <CodeBlock
        yaml
        code={yaml}
        markedLine={markedLine}
        title="Manifest"
        actions={<CopyButton variant="ghost" size="small" label="Copy YAML" text={yaml} />}
      />
      <CodeBlock
        code={proof.error}
        title={ANSWERS[proof.effect]}
        footer={
          <CopyButton size="small" icon={<Terminal />} label="Copy kubectl apply --dry-run=server" text={command} />
        }
      />
    </div>
  );
}

export function ProofView({ proof }: { proof: Proof }): ReactNode {
  return (
    <div className="space-y-2">
      <p>
        <strong className="font-semibold">Proof.</strong> {PROOF_EFFECTS[proof.effect]}.
      </p>
      <ProofEvidence proof={proof} />
    </div>
  );
}
