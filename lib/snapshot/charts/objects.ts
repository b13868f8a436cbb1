import { basename } from 'pathe';
import type { JsonObject } from '../../base/json';
import { toYaml } from '../../crd/yaml';
import { helmGlob } from './patterns';
import { hasUnknown, type TemplateFunction, textOf, UNKNOWN, type Value, withMethods } from './template/values';
import type { Member } from './values';

/** Helm's built-in objects, which templates reach from the dot. */

/** What is known of the cluster: an upgrade finds the chart's own definitions there, and a first install does not. */
export interface Occasion {
  upgrade: boolean;
  definitions: ReadonlySet<string>;
}

/** Templates are rendered for the newest Kubernetes that the admission model follows. */
const KUBE_VERSION = { Version: 'v1.34.0', GitVersion: 'v1.34.0', Major: '1', Minor: '34' };

const BUILT_IN_GROUP =
  /^(?:[a-z]+|(?:admissionregistration|apiextensions|apiregistration|certificates|coordination|discovery|events|flowcontrol\.apiserver|networking|node|rbac\.authorization|scheduling|storage)\.k8s\.io)$/;

function hasApi(api: Value, { upgrade, definitions }: Occasion): Value {
  const [group = '', version] = textOf(api).split('/');
  if (group === 'v1') return true;
  if (BUILT_IN_GROUP.test(group) && !hasUnknown(api))
    return version === 'v1' || `${group}/${version}` === 'autoscaling/v2';
  return [...definitions].some((name) => name.slice(name.indexOf('.') + 1) === group) ? upgrade : UNKNOWN;
}

export const lookupOn =
  ({ upgrade, definitions }: Occasion): TemplateFunction =>
  (_apiVersion, kind, _namespace, name) => {
    if (kind !== 'CustomResourceDefinition' || !definitions.has(textOf(name))) return UNKNOWN;
    const found: JsonObject = { kind, metadata: { name: textOf(name), [UNKNOWN]: UNKNOWN }, [UNKNOWN]: UNKNOWN };
    return upgrade ? found : {};
  };

function filesObject(texts: [string, string][]): JsonObject {
  const byPath = new Map(texts);
  const get = (path: Value): string => (hasUnknown(path) ? UNKNOWN : (byPath.get(textOf(path)) ?? ''));
  return withMethods(Object.fromEntries(texts), {
    Get: get,
    GetBytes: get,
    Lines: (path) => (get(path) === '' ? [] : get(path).replace(/\n$/, '').split('\n')),
    Glob: (glob) => {
      const matches = helmGlob(textOf(glob));
      return hasUnknown(glob) ? UNKNOWN : filesObject(texts.filter(([path]) => matches(path)));
    },
    AsConfig: () => toYaml(Object.fromEntries(texts.map(([path, text]) => [basename(path), text]))).trimEnd(),
    AsSecrets: () => UNKNOWN,
  });
}

const capitalised = (key: string): string =>
  key === 'apiVersion' ? 'APIVersion' : key.replace(/^./, (c) => c.toUpperCase());

/** The dot of a member's templates. `filesOf` gives the text of the files that `.Files` holds. */
export function dotOf(member: Member, occasion: Occasion, filesOf: (member: Member) => [string, string][]): JsonObject {
  const { upgrade } = occasion;
  const metadata = Object.entries(member.chart.metadata).map(([key, value]) => [
    capitalised(key),
    typeof value === 'number' ? String(value) : value,
  ]);
  const enabled = member.members.filter(({ disabledBy }) => !disabledBy);
  return {
    Values: member.values,
    Chart: { ...Object.fromEntries(metadata), Name: member.key },
    Files: filesObject(filesOf(member)),
    Subcharts: Object.fromEntries(enabled.map((child) => [child.key, dotOf(child, occasion, filesOf)])),
    Release: {
      Name: UNKNOWN,
      Namespace: UNKNOWN,
      Service: 'Helm',
      IsInstall: !upgrade,
      IsUpgrade: upgrade,
      Revision: upgrade ? UNKNOWN : 1,
    },
    Capabilities: {
      KubeVersion: { ...KUBE_VERSION },
      APIVersions: withMethods({ [UNKNOWN]: UNKNOWN }, { Has: (api) => hasApi(api, occasion) }),
      HelmVersion: UNKNOWN,
    },
  };
}
