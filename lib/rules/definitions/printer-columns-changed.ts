import { type JsonObject, jsonEqual } from '../../base/json';
import { code, listOf } from '../../base/prose';
import { split } from '../../diff/split';
import { versionExample } from '../example';
import { crdDocs, type Rule } from '../rule';

const COLUMNS = { additionalPrinterColumns: [{ name: 'Size', type: 'integer', jsonPath: '.spec.size' }] };

const nameOf = ({ name }: JsonObject): string => String(name);
const undescribed = ({ description: _, ...column }: JsonObject): JsonObject => column;

export const printerColumnsChanged: Rule = {
  id: 'printer-columns-changed',
  title: 'Printer columns changed',
  severity: 'safe',
  explanation: 'The columns of `kubectl get` change nothing that is accepted or stored.',
  remedy: 'Have scripts read `-o jsonpath` and not the table.',
  reference: crdDocs('additional-printer-columns'),
  examples: [
    versionExample('safe', 'A column arrives', {}, COLUMNS),
    versionExample('safe', 'A column goes', COLUMNS, {}),
  ],
  affects: 'cluster',
  version({ oldVersion: { printerColumns: was }, nextVersion: { printerColumns: is } }) {
    if (jsonEqual(was, is)) return undefined;
    if (jsonEqual(was.map(undescribed), is.map(undescribed)))
      return { severity: 'docs', change: 'describes its printer columns differently' };
    const { added, removed, shared } = split(was, is, nameOf);
    const edited = shared
      .filter(([before, after]) => !jsonEqual(undescribed(before), undescribed(after)))
      .map(([column]) => column);
    const parts = Object.entries({ adds: added, drops: removed, changes: edited })
      .filter(([, columns]) => columns.length)
      .map(([verb, columns]) => `${verb} ${listOf(columns.map(nameOf).map(code))}`);
    return {
      change: parts.length
        ? `has other printer columns: it ${parts.join(', and ')}`
        : 'has its printer columns in another order',
    };
  },
};
