import { Lock, ShieldCheck } from 'lucide-react';
import { type ReactNode, useMemo, useRef } from 'react';
import { proofYaml } from '@/lib/formats/proof';
import { useComparison } from '../compare/context';
import { FindingGroups } from '../compare/finding-list';
import { Editor, type EditorHandle } from '../editor/editor';
import { Button } from '../ui/button';
import { Prose } from '../ui/prose';
import { Empty, Failed, Loading } from '../ui/states';
import { FileDrop } from './file-drop';
import { Migration } from './migration';
import { markersOf } from './remarks';
import { Results } from './results';
import { useCheck } from './use-check';

function Invitation(): ReactNode {
  const { report, setDrafts } = useComparison();
  const provable = report.findings.filter(({ proof }) => proof && !proof.update);
  // A move shows the migration too.
  const proof = (provable.find(({ movedTo }) => movedTo) ?? provable[0])?.proof;
  const action = proof && (
    <Button onClick={() => setDrafts({ manifests: proofYaml(proof).yaml })}>Try one that breaks</Button>
  );
  return (
    <div className="my-auto">
      <Empty title={`Will your manifests survive ${report.to}?`} icon={<ShieldCheck />} action={action}>
        <Prose text="Paste or drop them, or the output of `kubectl get -o yaml`, `helm template` or `kustomize build`. Other kinds are passed over." />
      </Empty>
    </div>
  );
}

function FindingsBehind({ ids }: { ids: string[] }): ReactNode {
  const { report } = useComparison();
  const findings = useMemo(() => {
    const wanted = new Set(ids);
    return report.findings.filter(({ id }) => wanted.has(id));
  }, [report, ids]);
  if (findings.length === 0) return null;
  return (
    <section aria-label="Findings" className="card overflow-hidden">
      <h2 className="card-header font-semibold">Findings that affect these manifests</h2>
      <FindingGroups findings={findings} />
    </section>
  );
}

export default function CheckView(): ReactNode {
  const { drafts, setDrafts } = useComparison();
  const { schema, checked, error, retry } = useCheck();
  const editor = useRef<EditorHandle>(null);
  const markers = useMemo(() => checked && markersOf(checked.outcome), [checked]);
  const setManifests = (manifests: string): void => setDrafts({ manifests });
  return (
    <div className="space-y-4">
      <div className="grid grid-cols-1 gap-4 lg:grid-cols-2">
        <FileDrop title="Your manifests" onText={setManifests}>
          <div className="h-72 lg:h-96">
            <Editor
              ref={editor}
              file="manifests.yaml"
              label="Your manifests"
              placeholder="Paste or drop YAML or JSON here"
              value={drafts.manifests}
              onChange={setManifests}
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
            <Results outcome={checked.outcome} onLine={(line) => editor.current?.goToLine(line)} />
          ) : drafts.manifests.trim() ? (
            <Loading>Checking…</Loading>
          ) : (
            <Invitation />
          )}
        </section>
      </div>
      {checked?.fix && <Migration fix={checked.fix} />}
      {checked && <FindingsBehind ids={checked.findings} />}
    </div>
  );
}
