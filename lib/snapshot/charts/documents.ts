import { asString, dig, isObject, type Json } from '../../base/json';
import { definitionFormat } from '../../crd/definition';
import { mentionsDefinition } from '../../crd/read';
import { objectsOf, parseDocuments } from '../../crd/yaml';
import { withUnknownKeys } from './template/text-functions';
import { entryOf, hasUnknown, type Value } from './template/values';

/** A definition in a text that Helm sends to the cluster. */
export interface Rendered {
  name: string;
  /** The whole document. */
  text: string;
  /** Its `spec` as written, where that is a block of its own. */
  spec: string;
  /** Undefined where it has annotations that are not known. */
  kept?: boolean;
  hook: boolean;
  claimsRelease: boolean;
}

/** Parsing a schema takes a thousand times as long as parsing the rest, which is all that Helm looks at. */
function specOf(text: string): string {
  const start = text.indexOf('\nspec:') + 1;
  if (start === 0) return '';
  const nextKey = /\n[^\s#}]/g;
  nextKey.lastIndex = start;
  return text.slice(start, nextKey.exec(text)?.index);
}

function renderedOf(manifest: Json, text: string, spec: string): Rendered {
  const metadata = (map: string, key: string): Value => entryOf(dig(manifest, 'metadata', map), key);
  const isSet = (value: Value): boolean => typeof value === 'string' && !hasUnknown(value);
  const policy = metadata('annotations', 'helm.sh/resource-policy');
  return {
    name: asString(dig(manifest, 'metadata', 'name')) ?? '',
    text,
    spec,
    kept: policy === 'keep' || (hasUnknown(policy) ? undefined : false),
    hook: isSet(metadata('annotations', 'helm.sh/hook')),
    claimsRelease:
      metadata('labels', 'app.kubernetes.io/managed-by') === 'Helm' &&
      ['name', 'namespace'].every((key) => isSet(metadata('annotations', `meta.helm.sh/release-${key}`))),
  };
}

/** The definitions in a template's output or a file of `crds/`. `unreadable` says that there may be others. */
export function definitionsIn(output: string): { definitions: Rendered[]; unreadable: boolean } {
  if (!mentionsDefinition(output)) return { definitions: [], unreadable: false };
  let unreadable = false;
  // Helm splits at dashes that start a line, whatever follows them.
  const definitions = `\n${output}`
    .split('\n---')
    .filter((text) => /kind["']?\s*:\s*["']?C\w+ResourceDefinition/.test(text))
    .flatMap((text) => {
      const spec = specOf(text);
      const at = text.indexOf('\nspec:') + 1;
      const { documents, errors } = parseDocuments(withUnknownKeys(text.slice(0, at) + text.slice(at + spec.length)));
      const found = documents
        .flatMap(({ value }) => objectsOf(value))
        .filter((manifest) => isObject(manifest) && definitionFormat(manifest))
        .map((manifest) => renderedOf(manifest, text, spec));
      const named = found.filter(({ name }) => name !== '' && !hasUnknown(name));
      unreadable ||= errors.length > 0 || named.length < found.length;
      return named;
    });
  return { definitions, unreadable };
}
