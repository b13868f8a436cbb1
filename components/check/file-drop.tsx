import clsx from 'clsx';
import { FolderOpen } from 'lucide-react';
import { type DragEvent, type ReactNode, useState } from 'react';
import { decodeText } from '@/lib/base/decode';
import { LIMITS } from '@/lib/base/limits';
import type { SampleFile } from '@/lib/crd/snapshot';
import { buttonClass } from '../ui/button';
import { Notice } from '../ui/states';

interface FileDropProps {
  title: ReactNode;
  onFiles: (files: SampleFile[]) => void;
  actions?: ReactNode;
  children: ReactNode;
}

const carriesFiles = (event: DragEvent): boolean => event.dataTransfer.types.includes('Files');

/** Files from several folders can share a name, and the browser does not tell their folders. */
function nameAmong(files: readonly File[], index: number): string {
  const name = files[index]?.name ?? '';
  const earlier = files.slice(0, index).filter((other) => other.name === name).length;
  return earlier ? name.replace(/(\.[^.]*)?$/, ` (${earlier + 1})$1`) : name;
}

/** A card for text, which also takes files by a drop or from a file chooser. They are read in the browser. */
export function FileDrop({ title, onFiles, actions, children }: FileDropProps): ReactNode {
  const [over, setOver] = useState(false);
  const [refusal, setRefusal] = useState<string>();

  async function take(files: File[]): Promise<void> {
    if (files.length === 0) return;
    if (files.reduce((bytes, file) => bytes + file.size, 0) > LIMITS.fileBytes)
      return setRefusal(
        `That is more than the limit of ${LIMITS.fileBytes / 2 ** 20} MiB. Choose fewer or smaller files.`,
      );
    try {
      const texts = await Promise.all(files.map(async (file) => decodeText(new Uint8Array(await file.arrayBuffer()))));
      setRefusal(undefined);
      onFiles(texts.map((text, index) => ({ file: nameAmong(files, index), text })));
    } catch {
      setRefusal('That could not be read. If it is a folder, choose the files inside it.');
    }
  }

  function onDrag(event: DragEvent): void {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    setOver(event.type === 'dragover');
    if (event.type === 'drop') take([...event.dataTransfer.files]);
  }

  return (
    <div
      onDragOverCapture={onDrag}
      onDragLeaveCapture={onDrag}
      onDropCapture={onDrag}
      className={clsx('card', over && 'outline-2 outline-accent outline-dashed')}
    >
      <div className="card-header gap-x-1">
        <h2 className="mr-auto min-w-0 truncate font-semibold">{title}</h2>
        {actions}
        <label
          className={clsx(
            buttonClass({ size: 'small' }),
            'relative cursor-pointer outline-accent has-focus-visible:outline-2',
          )}
        >
          <FolderOpen />
          Open files
          <input
            type="file"
            multiple
            accept=".yaml,.yml,.json"
            className="sr-only"
            onChange={({ target }) => {
              take([...(target.files ?? [])]);
              // So that choosing the same file again, after editing it, is a change too.
              target.value = '';
            }}
          />
        </label>
      </div>
      {refusal && (
        <div role="alert" className="border-b p-2">
          <Notice tone="caution">{refusal}</Notice>
        </div>
      )}
      {children}
    </div>
  );
}
