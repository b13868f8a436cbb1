import { dirname } from 'pathe';
import { parseVersion, type Version } from './version';

/** What a file's path says about it. Projects differ in much, but they name their folders alike. */

export const isManifestFile = (file: string): boolean => /\.(?:ya?ml|json)$/i.test(file);

/** Besides manifests, a GitOps repository pins versions in helmfile's templates, lock files and kustomizations. */
export const mayHoldPins = (file: string): boolean =>
  isManifestFile(file) || /\.gotmpl$|(?:^|\/)(?:Chart\.lock|requirements\.lock|Kustomization)$/.test(file);

export const CHART_FILE = 'Chart.yaml';

const folderCalled = (names: string): RegExp => new RegExp(`(?:^|/)[._]*(?:${names})_*/`, 'i');
const word = (words: string): RegExp => new RegExp(`(?:^|[/._-])(?:${words})(?:$|[/._-])`, 'i');

const VENDORED = folderCalled('vendor|vendored|node_modules|third[-_]?party|3rd[-_]?party|godeps|deps|cache(?=/mod)');
const EXTERNAL = /(?:^|\/)(?:crds?|config)\/(?:external|dependencies)\/|(?:^|\/)external[-_]crds?\//i;
const TESTS = folderCalled(
  '(?:[^/]*[-_])?(?:tests?|e2e)|(?:tests?|e2e)[-_](?:data|files?|resources|fixtures?|cases|assets|crds?|suites?|utils?|harness|framework|tests?)|testdata|testing|fixtures?|conformance|golden|fakes?|mocks?|envtest|systemtest',
);
const ASIDE = folderCalled(
  'examples?|samples?|docs?|documentation|site|website|demos?|tutorials?|hack|tools?|scripts?|make|dev|devel|development|contrib|design|proposals?|internal|github|ci|addons?',
);
const INSTALL = folderCalled('crds?|charts?|helm|helm-charts?');
const UNSTABLE =
  /(?:^|[/_-])(?:experimental|unstable|nightly|preview|canary|edge|alpha|beta)(?:\/|[-_](?:install|crds?|channel)\b)/i;
const PLATFORM_VERSION = /(?:^|[-_.])(?:k8s|kube|kubernetes|openshift|ocp)[-_]?v?\d/i;
const SAMPLES = word('examples?|samples?|docs?|demos?|quickstarts?|tutorials?|recipes?|guides?');
const NEGATIVE = word('invalid|bad|broken|wrong|fail|fails|failing|errors?|negative|patch|patches|archived?');

/** The folder of vendored files that `file` lies in. */
export function vendorFolder(file: string): string | undefined {
  const match = VENDORED.exec(file) ?? EXTERNAL.exec(file);
  return match ? file.slice(0, match.index + match[0].length) : undefined;
}

export const isTestData = (file: string): boolean => TESTS.test(file) || /[._]test\.\w+$/.test(file);

/** Examples, documentation and tooling: they may hold the definitions, but are the last place to look. */
export const isAside = (file: string): boolean => ASIDE.test(file);

export const isInstallFolder = (file: string): boolean => INSTALL.test(file);

/** The folder or file that makes this a copy from a channel other than the stable one. */
export function unstableChannel(file: string): string | undefined {
  const match = UNSTABLE.exec(file);
  if (!match) return undefined;
  return match[0].endsWith('/') ? file.slice(0, match.index + match[0].length - 1) : file;
}

/** Kustomize's input, which patches have yet to change. */
export const isBase = (file: string): boolean => /(?:^|\/)bases\//.test(file);

/** A copy made for Operator Lifecycle Manager, which is refreshed less often than its source. */
export const isRepackaged = (file: string): boolean =>
  /(?:^|\/)(?:bundle\/manifests|olm[\w-]*|operatorhub)\//i.test(file);

export const isSamplePath = (file: string): boolean => SAMPLES.test(file) && !NEGATIVE.test(file) && !isTestData(file);

/** The version that a folder, or the file itself, is named after. A platform's version is not the project's. */
export function archivedVersion(file: string): Version | undefined {
  if (!/\d\.\d/.test(file)) return undefined;
  return file
    .replace(/\.\w+$/, '')
    .split('/')
    .filter((part) => /\d\.\d/.test(part) && !PLATFORM_VERSION.test(part))
    .map((part) => parseVersion(part.replace(/\.x$/, '')))
    .findLast(Boolean);
}

/** The folders above a file, nearest first, ending with `.`. */
export function foldersAbove(file: string): string[] {
  const folder = dirname(file);
  return folder === '.' || folder === file ? ['.'] : [folder, ...foldersAbove(folder)];
}
