import type { Row } from '@/lib/formats/page/rows';

export type KeyAction = { move: number } | 'toggle' | 'select';

const PAGE = 12;

/** What a key does on a row, after the tree pattern of WAI-ARIA. */
export function keyAction(key: string, rows: readonly Row[], index: number): KeyAction | undefined {
  const row = rows[index];
  if (!row) return undefined;
  const open = row.kind === 'fold' ? false : row.open;
  const moveTo = (target: number): KeyAction => ({ move: Math.min(Math.max(target, 0), rows.length - 1) });
  switch (key) {
    case 'ArrowDown':
      return moveTo(index + 1);
    case 'ArrowUp':
      return moveTo(index - 1);
    case 'PageDown':
      return moveTo(index + PAGE);
    case 'PageUp':
      return moveTo(index - PAGE);
    case 'Home':
      return moveTo(0);
    case 'End':
      return moveTo(rows.length);
    case 'ArrowRight':
      return open === false ? 'toggle' : moveTo(open ? index + 1 : index);
    case 'ArrowLeft':
      return open ? 'toggle' : moveTo(rows.findLastIndex((other, at) => at < index && other.depth < row.depth));
    case 'Enter':
    case ' ':
      return row.kind === 'fold' ? 'toggle' : 'select';
  }
  return undefined;
}
