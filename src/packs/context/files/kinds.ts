// What a file is, going by its path in the project.
import { posix } from 'node:path';
import { languageOf, type LanguageName } from '../../../formats/code/language-name';
import { PROFILES } from '../../../hosts/generated/profiles';
import { foldersOf } from '../../../hosts/profile';
import type { Reason } from './left-out';

const HOST_PROFILES = Object.values(PROFILES);
const HOST_FOLDERS = HOST_PROFILES.flatMap(foldersOf).join('|').replaceAll('.', '\\.');
const WORKTREES = HOST_PROFILES.flatMap(({ worktreesFolder }) => worktreesFolder ?? []);

const VENDORED = /(?:^|\/)vendor\//;
const INSTALLED =
  /(?:^|\/)(?:\.git|\.hg|\.svn|node_modules|bower_components|site-packages|\.?venv|\.tox|\.yarn|__pycache__|\.(?:mypy|pytest|ruff)_cache|\.gradle|\.terraform|\.tackle\/state)\//;
const TACKLES_OWN = new RegExp(
  String.raw`(?:^|/)(?:\.tackle/|(?:${HOST_FOLDERS})/(?:.*/)?tackle(?:-|\.cjs$))`,
);
const GENERATED =
  /(?:^|\/)(?:dist|\.next|\.nuxt|\.svelte-kit|__generated__|__snapshots__)\/|[.-]min\.\w+$|\.(?:map|snap|svg|log|pb\.\w+|g\.cs|designer\.cs|generated\.\w+)$|_pb2(?:_grpc)?\.pyi?$/i;
const DEPENDENCY_LOCK =
  /(?:\.lock|\.lockb|[.-]lock\.(?:json|ya?ml|hcl)|npm-shrinkwrap\.json|go\.(?:work\.)?sum)$/i;
const SECRET_FILE =
  /(?:^|\/)(?:\.env(?:[._-][^/]*|rc)?|env\.(?:local|dev|development|staging|prod|production)|kubeconfig|\.kube\/config|\.docker\/config\.json|\.(?:npmrc|pypirc|netrc|pgpass|htpasswd|git-credentials|dev\.vars|my\.cnf|s3cfg|vault-token)|id_(?:rsa|dsa|ecdsa|ed25519)[^/]*|(?:credentials|secrets?)(?:\.(?:json|ya?ml|toml|ini|txt|xml|properties))?)$|\.(?:env|pem|key|p8|p12|pfx|ppk|jks|keystore|tfvars|tfstate|kubeconfig)$/i;
const BACKUP = /(?:[._-](?:bak|backup|old|orig|save|copy)\d*|~)$/i;
const TEMPLATE = /[._-](?:example|sample|template|dist|test)(?:\.\w+)?$/i;
const TEST_FOLDER =
  /(?:^|\/)(?:tests?|specs?|__tests__|__mocks__|e2e|testdata|(?:__)?fixtures(?:__)?|[^/]+\.tests?)\//i;
const TEST_MARK = /^test[_-]|[._-](?:tests?|spec|unittest)$|(?<=[a-z\d])(?:Tests?|Spec)$/;
const PROSE =
  /\.(?:mdx?|markdown|rst|txt|adoc|rdoc)$|(?:^|\/)(?:readme|licen[cs]e|changelog|copying|notice)$/i;
const EXAMPLE = /(?:^|\/)_?(?:examples?|samples?|demos?|benchmarks?|benches|docs?)\//i;

/** The same for languages that can import each other. */
export function familyOf(path: string): LanguageName | undefined {
  const language = languageOf(path);
  return language === 'TypeScript' ? 'JavaScript' : language;
}

/** Whether its language imports a whole package at a time. */
export function importsPackages(path: string): boolean {
  return ['Go', 'C#', 'Java'].includes(languageOf(path) ?? '');
}

/** The same for files that can use each other with no import. Nothing, in a language that always needs one. */
export function packageOf(path: string): string | undefined {
  const [language, folder] = [languageOf(path), posix.dirname(path)];
  if (language !== 'Java' && language !== 'C#' && language !== 'PHP')
    return language === 'Go' ? `Go ${folder}` : undefined;
  // Tests share a package from a tree of their own: `src/test/java/shop`, `tests/Shop.Tests`.
  return `${language} ${`/${folder}`.replace(/(?:\/(?:src|main|tests?)|\.tests?)(?=\/|$)/gi, '')}`;
}

/** Other people's code, and tools' working folders. */
export const isForeign = (path: string): boolean => VENDORED.test(path) || isInstalled(path);
export const isInstalled = (path: string): boolean =>
  INSTALLED.test(path) || WORKTREES.some((folder) => `/${path}`.includes(`/${folder}/`));
export const isTacklesOwn = (path: string): boolean => TACKLES_OWN.test(path);
export const isLockFile = (path: string): boolean => DEPENDENCY_LOCK.test(path);
export const isTemplate = (path: string): boolean => TEMPLATE.test(path);
export const isDeclaration = (path: string): boolean => /\.(?:d\.[cm]?ts|pyi)$/i.test(path);
export const isHeader = (path: string): boolean => /\.h(?:h|pp|xx)?$/i.test(path);
export const isProse = (path: string): boolean => PROSE.test(path);
export const isExample = (path: string): boolean => EXAMPLE.test(path);

/** Of a kind that is made for secrets, or a copy of one. A copy of `.env` often loses its dot: `env.bak`. */
function isSecretFile(path: string): boolean {
  const original = BACKUP.test(path) ? path.replace(BACKUP, '').replace(/(?<=^|\/)env$/, '.env') : path;
  return SECRET_FILE.test(original) && !languageOf(original);
}

/** The same, less those that are meant to be shared. */
export function holdsSecrets(path: string): boolean {
  return isSecretFile(path) && !/[._-](?:example|sample|template|dist|pub)$/i.test(path);
}

export function isIndexable(path: string): boolean {
  return !isTacklesOwn(path) && whyNotIndexable(path) === undefined;
}

export function whyNotIndexable(path: string): Reason | undefined {
  if (isInstalled(path)) return 'installed';
  if (GENERATED.test(path)) return 'generated';
  if (isLockFile(path)) return 'lock-file';
  if (isSecretFile(path)) return 'secrets';
  if (HOST_PROFILES.some(({ settingsPattern }) => settingsPattern.test(path))) return 'host-settings';
  return VENDORED.test(path) ? 'vendored' : undefined;
}

/** A test, or something that only tests use. */
export function isTest(path: string): boolean {
  return TEST_FOLDER.test(path) || isNamedAsTest(path);
}

export function isProductCode(path: string): boolean {
  return languageOf(path) !== undefined && !isTest(path) && !isExample(path);
}

export function isNamedAsTest(path: string): boolean {
  return TEST_MARK.test(posix.parse(path).name);
}

/** What a file is about: `cart` for `Cart.java`, `test_cart.py`, `cart.spec.ts` and `cart/index.js` alike. */
export function subjectOf(path: string): string {
  const { dir, name } = posix.parse(path);
  const subject = name.replace(TEST_MARK, '');
  return (isFolderIndex(subject) ? posix.basename(dir) : subject).toLowerCase().replace(/[_-]/g, '');
}

/** Whether this file stands for its folder. */
export function isFolderIndex(path: string): boolean {
  return /(?:^|\/)(?:(?:index|__init__|mod)(?:\.\w+)?|init\.lua)$/.test(path);
}

export function isWithin(folder: string, path: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}
