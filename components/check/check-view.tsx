import { Lock, ShieldCheck } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { proofYaml } from '@/lib/formats/proof';
import type { Report } from '@/lib/report/types';
import { FindingLinks } from '../compare/findings/finding-links';
import { Editor, type EditorHandle } from '../editor/editor';
import { DraftControls } from '../site/draft-controls';
import { Button } from '../ui/button';
import { Prose } from '../ui/prose';
import { Empty, Failed, Loading } from '../ui/states';
import { FileDrop } from './file-drop';
import { FileTabs } from './file-tabs';
import { Migration } from './migration';
import { markersOf } from './remarks';
import { Results } from './results';
import { isBlank, useCheck } from './use-check';
import { type Manifests, PASTED, useManifests } from './use-manifests';

function Invitation({ report, add }: { report: Report; add: Manifests['add'] }): ReactNode {
  const provable = report.findings.filter(({ proof }) => proof && !proof.update);
  // A move shows the migration too.
  const proof = (provable.find(({ movedTo }) => movedTo) ?? provable[0])?.proof;
  const action = proof && <Button onClick={() => add(proofYaml(proof).yaml)}>Try one that breaks</Button>;
  return (
    <div className="my-auto">
      <Empty
        title={`Will your manifests survive ${report.apiVersions ? `the change to ${report.apiVersions.to}` : report.to}?`}
        icon={<ShieldCheck />}
        action={action}
      >
        <Prose text="Paste or drop them, or the output of `kubectl get -o yaml`, `helm template` or `kustomize build`. Other kinds are passed over." />
      </Empty>
    </div>
  );
}

function FindingsBehind({ report, ids }: { report: Report; ids: string[] }): ReactNode {
  const findings = useMemo(() => {
    const wanted = new Set(ids);
    return [report, ...report.migrations].flatMap((holder) => holder.findings.filter(({ id }) => wanted.delete(id)));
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
  const manifests = useManifests();
  const { files, draft } = manifests;
  const { schema, checked, highest, error, retry } = useCheck(report, files);
  const [chosen, setChosen] = useState<{ file: string; line?: number }>({ file: PASTED });
  const shown = files.find(({ file }) => file === chosen.file) ?? files[0] ?? { file: PASTED, text: '' };
  const editor = useRef<EditorHandle>(null);
  // After the editor's own effects, so that it has the chosen file's text by then.
  useEffect(() => {
    if (chosen.line) editor.current?.goToLine(chosen.line);
  }, [chosen]);
  const markers = useMemo(() => checked && markersOf(checked.outcome, shown.file), [checked, shown.file]);
  const named = files.some(({ file }) => file !== PASTED);
  const places = { named, goTo: (file: string, line: number) => setChosen({ file, line }) };
  return (
    <div className="space-y-4">
      <div className="grid grid-cols-1 gap-4 lg:grid-cols-2">
        <FileDrop
          title="Your manifests"
          onFiles={(opened) => {
            manifests.put(opened);
            setChosen({ file: opened[0]?.file ?? PASTED });
          }}
          actions={<DraftControls draft={draft} clear="Clear" />}
        >
          {named && (
            <FileTabs
              label="Files"
              files={files.map(({ file }) => file)}
              shown={shown.file}
              onShow={(file) => setChosen({ file })}
              onClose={manifests.close}
            />
          )}
          <div className="h-72 lg:h-96">
            <Editor
              ref={editor}
              file="manifests.yaml"
              label="Your manifests"
              placeholder="Paste or drop YAML or JSON here"
              value={shown.text}
              onChange={(typed) => manifests.type(shown.file, typed)}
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
            <Results report={report} outcome={checked.outcome} highest={highest} places={places} />
          ) : !isBlank(files) ? (
            <Loading>Checking…</Loading>
          ) : (
            <Invitation report={report} add={manifests.add} />
          )}
        </section>
      </div>
      {checked && <Migration checked={checked} manifests={manifests} named={named} />}
      {checked && <FindingsBehind report={report} ids={checked.findings} />}
    </div>
  );
}
