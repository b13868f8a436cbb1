import { X } from 'lucide-react';
import type { ReactNode } from 'react';

interface FileTabsProps {
  label: string;
  files: readonly string[];
  shown: string;
  onShow: (file: string) => void;
  onClose?: (file: string) => void;
}

/** Chooses which of several files an editor shows. */
export function FileTabs({ label, files, shown, onShow, onClose }: FileTabsProps): ReactNode {
  return (
    <ul aria-label={label} className="flex gap-1 overflow-x-auto border-b px-2 py-1.5">
      {files.map((file) => (
        <li
          key={file}
          className="flex shrink-0 items-center rounded-md text-muted has-aria-pressed:bg-inset has-aria-pressed:text-fg"
        >
          <button
            type="button"
            aria-pressed={file === shown}
            onClick={() => onShow(file)}
            className="h-6 rounded-md px-2 font-mono text-xs hover:text-fg"
          >
            {file}
          </button>
          {onClose && (
            <button
              type="button"
              aria-label={`Close ${file}`}
              onClick={() => onClose(file)}
              className="flex size-6 items-center justify-center rounded-md hover:text-fg"
            >
              <X className="size-3.5" />
            </button>
          )}
        </li>
      ))}
    </ul>
  );
}
