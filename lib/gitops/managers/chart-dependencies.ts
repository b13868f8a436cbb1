import { dirname, join } from 'pathe';
import { asList, asString, dig } from '../../base/json';
import type { Installer, Pin } from '../pin';
import { chartAt, textIn } from '../pinned';
import { spotIn, type Tree } from '../tree';
import { inlineValues, stacked, valuesInFile } from '../values';
import { argoInstallerOf } from './argo';

const HELM: Installer = { tool: 'Helm', crdsFolder: 'skipped', helmRelease: 'parent' };

/** The `dependencies` of a Chart.yaml or requirements.yaml. A range counts as the version in the lock file. */
export const dependencyPins = (tree: Tree): Pin[] =>
  tree
    .filesWhere((name, text) => /^(?:Chart|requirements)\.yaml$/.test(name) && text.includes('dependencies'))
    .flatMap((file) => tree.manifestsIn(file).slice(0, 1))
    .flatMap((chart) =>
      asList(chart.object.dependencies).flatMap((dependency, index): Pin[] => {
        const [name = '', repository, alias] = ['name', 'repository', 'alias'].map((key) =>
          asString(dig(dependency, key)),
        );
        if (!repository || repository.startsWith('file://')) return [];
        const folder = dirname(chart.file);
        const [lock] = tree.manifestsIn(chart.file.replace(/yaml$/, 'lock'));
        const locked = asList(lock?.object.dependencies);
        const entry =
          dig(locked[index], 'name') === name ? index : locked.findIndex((one) => dig(one, 'name') === name);
        const written = textIn(dig(dependency, 'version'));
        const isLocked = lock && entry !== -1 && !/^v?\d+\.\d+\.\d+(?:[-+]\S+)?$/.test(written ?? '');
        const valuesFile = join(folder, 'values.yaml');
        const { given, unread } = tree.texts.has(valuesFile) ? valuesInFile(tree, valuesFile) : inlineValues({});
        const own = stacked([
          inlineValues(dig(given, alias ?? name)),
          inlineValues(given.global ? { global: given.global } : {}),
        ]);
        return [
          {
            ...spotIn(isLocked ? lock : chart, ['dependencies', isLocked ? entry : index, 'version']),
            key: `${folder} ${alias ?? name}`,
            name: alias ?? name,
            pinned: chartAt(repository, name, isLocked ? textIn(dig(locked[entry], 'version')) : written),
            values: { given: own.given, unread },
            installer: argoInstallerOf(tree, folder) ?? HELM,
          },
        ];
      }),
    );
