import { Lock, ShieldCheck } from 'lucide-react';
import { type ReactNode, useMemo, useRef } from 'react';
import { proofYaml } from '@/lib/formats/proof';
import type { Report } from '@/lib/report/types';
import { FindingLinks } from '../compare/findings/finding-links';
import { Editor, type EditorHandle } from '../editor/editor';
import { DraftControls } from '../site/draft-controls';
import { Button } from '../ui/button';
import { Prose } from '../ui/prose';
import { Empty, Failed, Loading } from '../ui/states';
import { FileDrop } from './file-drop';
import { Migration } from './migration';
import { markersOf } from './remarks';
import { Results } from './results';
import { useCheck } from './use-check';
import { useManifests } from './use-manifests';

function Invitation({ report }: { report: Report }): ReactNode {
  const { add } = useManifests();
  const provable = report.findings.filter(({ proof }) => proof && !proof.update);
  // A move shows the migration too.
  const proof = (provable.find(({ movedTo }) => movedTo) ?? provable[0])?.proof;
  const action = proof && <Button onClick={() => add(proofYaml(proof).yaml)}>Try one that breaks</Button>;
  return (
    <div className="my-auto">
      <Empty title={`Will your manifests survive ${report.to}?`} icon={<ShieldCheck />} action={action}>
        <Prose text="Paste or drop them, or the output of `kubectl get -o yaml`, `helm template` or `kustomize build`. Other kinds are passed over." />
      </Empty>
    </div>
  );
}

function FindingsBehind({ report, ids }: { report: Report; ids: string[] }): ReactNode {
  const findings = useMemo(() => {
    const wanted = new Set(ids);
    return report.findings.filter(({ id }) => wanted.has(id));
  }, [report, ids]);
  if (findings.length === 0) return null;
  return (
    <section aria-label="Findings" className="card overflow-hidden">
      <h2 className="card-header font-semibold">Findings that affect these manifests</h2>
      <FindingLinks report={report} findings={findings} />
    </section>
  );
}

export default function CheckView({ report }: { report: Report }): ReactNode {
  const { text, draft } = useManifests();
  const { schema, checked, error, retry } = useCheck(report);
  const editor = useRef<EditorHandle>(null);
  const markers = useMemo(() => checked && markersOf(checked.outcome), [checked]);
  return (
    <div className="space-y-4">
      <div className="grid grid-cols-1 gap-4 lg:grid-cols-2">
        <FileDrop
          title="Your manifests"
          onText={(opened) => draft.replace(opened)}
          actions={<DraftControls draft={draft} clear="Clear" />}
        >
          <div className="h-72 lg:h-96">
            <Editor
              ref={editor}
              file="manifests.yaml"
              label="Your manifests"
              placeholder="Paste or drop YAML or JSON here"
              value={text}
              onChange={(typed) => draft.set(typed || undefined)}
              markers={markers}
              schema={schema}
            />
          </div>
          <p className="flex gap-1.5 border-t px-3 py-2 text-muted text-xs">
            <Lock className="mt-px size-3.5" />
            Checked in your browser. Manifests are never sent anywhere or put in the URL.
          </p>
        </FileDrop>
        {/* Beside the editor it takes the editor's height, however long its list is. */}
        <section aria-label="Results" className="card flex flex-col lg:contain-size">
          {error ? (
            <Failed title="The manifests could not be checked" error={error} retry={retry} />
          ) : checked ? (
            <Results report={report} outcome={checked.outcome} onLine={(line) => editor.current?.goToLine(line)} />
          ) : text.trim() ? (
            <Loading>Checking…</Loading>
          ) : (
            <Invitation report={report} />
          )}
        </section>
      </div>
      {checked?.fix && <Migration fix={checked.fix} />}
      {checked && <FindingsBehind report={report} ids={checked.findings} />}
    </div>
  );
}
