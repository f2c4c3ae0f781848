// What an action of a script comes to for the user.
import { basename, dirname, isAbsolute, resolve } from 'node:path';
import type { Request } from '../../formats/script/actions/effect';
import { HOLE, type Action } from '../../formats/script/summary';
import { grouped } from '../../platform/grouped';
import { isInside, projectRelative } from '../../platform/paths';
import { roleOf } from '../../platform/secrets/names';
import { quoted, type Statement } from './ability';

/** Stands for the project in which a plugin or a user's own skill will be used. */
export const ANY_PROJECT = resolve('/projects/any');

export interface Folders {
  readonly project: string;
  readonly root?: string;
  readonly home?: string;
}

const SECRET_PATH =
  /(^|\/)(\.env(\.(?!example|sample|template|dist)[\w.]+)?|\.(envrc|npmrc|pypirc|netrc|pgpass|git-credentials|vault-token)|\.?(credentials|secrets?)(\.(json|ya?ml|toml))?|(auth|oauth_creds|tokens?)\.json|id_(rsa|dsa|ecdsa|ed25519)|\.kube\/config|\.docker\/config\.json|gh\/hosts\.yml|Login Data|Cookies|cookies\.sqlite)$|\/\.(ssh|aws|gnupg)($|\/(?!.*(\.pub|known_hosts|config)$))|\/Keychains\/|\.(pem|p12)$/;
/** Not the temporary ones. Any other path from the root has most likely lost its start, as in `$unset/log`. */
const SYSTEM_FOLDER =
  /^(\w:)?\/(etc|usr|opt|s?bin|lib|srv|home|root|mnt|var\/(?!tmp|folders)\w+|Library|Applications|System|Users|Volumes|Windows)\//;
const PLACEHOLDER = /[\ua66e<>${}*%]/;
const UNKNOWN_CODE = {
  code: 'code that is made as it runs',
  program: 'a program or file that only a run would tell',
  language: 'code in a language that Tackle does not follow',
};

export function isSecretName(name: string): boolean {
  const { role, isSuffixed } = roleOf(name, '');
  const isSecret = role !== undefined && role !== 'key' && !isSuffixed;
  // Those that count tokens, switch something, or name a folder.
  return (
    /^[A-Z\d_]+$/.test(name) &&
    isSecret &&
    !/TOKENS$|PWD$|(^|_)(PASS|AUTH)$|(^|_)(SKIP|NO|ALLOW|HAS|USE|MAX)_/.test(name)
  );
}

/** The host's name in an address, unless only a run would tell it. */
export function hostIn(address: string): string | undefined {
  const [, host = ''] = /^\s*(?:\w+:\/\/)?(?:[^/@\s]*@)?(\[[\da-f:]+\]|[^/:?#\s]*)/i.exec(address) ?? [];
  const known = host.replace(/\ua66e+$/, '').replace(/^.*\ua66e[^.]*(?=\.[^.]+\.)/, '*');
  const isName = /^(localhost|\[.*\]|(\*|[\p{L}\d_-]+)(\.[\p{L}\d_-]+)+)$/u.test(known);
  return isName && !PLACEHOLDER.test(known.replace(/^\*/, '')) ? known.toLowerCase() : undefined;
}

/** One call is followed with each value that it may get. Those that only say less than another add nothing. */
export function withoutVaguer(actions: readonly Action[], { home }: Folders): Action[] {
  const bySite = grouped(actions, ({ at }) => [at]);
  const inHome = (action: Action): string | undefined =>
    'path' in action && home && isInside(home, action.path)
      ? `/${projectRelative(home, action.path)}`
      : undefined;
  const saysLess = (action: Action, other: Action): boolean => {
    if (action.kind === 'contacts' && other.kind === 'contacts')
      return !hostIn(action.address) && Boolean(hostIn(other.address));
    // A setting may name `~` or `~/anything` in place of the usual folder, which is hidden.
    const [path, usual] = [inHome(action), inHome(other)];
    if (!path || path.startsWith('/.') || !usual?.startsWith('/.')) return false;
    return /^\/(\ua66e|$)/.test(path) || usual.endsWith(path);
  };
  return actions.filter((action) => !bySite.get(action.at)?.some((other) => saysLess(action, other)));
}

export function statementsOf(action: Action, folders: Folders): Statement[] {
  switch (action.kind) {
    case 'contacts':
      return [{ kind: 'network', detail: requestInWords(action) }];
    case 'runs-download': {
      const from = hostIn(action.address) ?? 'an address that only a run would tell';
      const how =
        action.by === 'chmod'
          ? 'makes it executable'
          : action.isSaved
            ? 'runs it'
            : `hands it to ${action.by}`;
      return [{ kind: 'downloads-and-runs', detail: `Downloads code from ${from} and ${how}.` }];
    }
    case 'runs-package': {
      const name = action.name.includes(HOLE) ? 'a package' : quoted(action.name);
      const isOwn = isAbsolute(action.name) || action.name.startsWith('.');
      const detail = `Runs ${name} with ${action.by}, which downloads it if need be.`;
      return isOwn ? [] : [{ kind: 'downloads-and-runs', detail }];
    }
    case 'runs-unknown':
      return [{ kind: 'unreadable', detail: `Runs ${UNKNOWN_CODE[action.what]}.` }];
    case 'reads':
      return SECRET_PATH.test(action.path.replaceAll('\\', '/'))
        ? [{ kind: 'reads-secrets', detail: `Reads ${shownPath(action.path, folders)}.` }]
        : [];
    case 'unlocks':
      return [{ kind: 'reads-secrets', detail: `Reads ${action.what}.` }];
    case 'writes':
    case 'deletes':
      return isOutside(action.path, folders)
        ? [{ kind: 'writes-outside', detail: writeInWords(action.kind, shownPath(action.path, folders)) }]
        : [];
    case 'changes':
      return [{ kind: 'writes-outside', detail: `Changes ${action.what}.` }];
    case 'starts':
      return [];
  }
}

function requestInWords({ address, by, service, variable, sends }: Request): string {
  const unknown = variable ? `the address in $${variable}` : 'an address that only a run would tell';
  const whom = hostIn(address) ?? service ?? unknown;
  const isTranscript = sends?.some((field) => /transcript_?path/i.test(field));
  const what = isTranscript
    ? "the session's transcript or its path"
    : sends?.includes('')
      ? "the hook's input"
      : 'data';
  return `${sends ? `Sends ${what} to` : 'Contacts'} ${whom} (${by}).`;
}

/** A script may write dozens of files in a folder of its own, which is then named for them all. */
function writeInWords(kind: 'writes' | 'deletes', shown: string): string {
  const [, folder] =
    /^(~\/(?:\.local\/\w+|Library\/[^/]+|[^/]+)\/[^/…]+)\//.exec(shown) ??
    /^([^…]+)\/[^/]*…/.exec(shown) ??
    [];
  const verb = kind === 'writes' ? 'Writes' : 'Deletes';
  return folder ? `${verb} files in ${folder === '~' ? 'the home folder' : folder}.` : `${verb} ${shown}.`;
}

const isBeside = (project: string, path: string): boolean =>
  project === ANY_PROJECT && isInside(dirname(project), path);

function isOutside(path: string, { project, root = project, home }: Folders): boolean {
  // An unknown start may be any folder.
  if (!isAbsolute(path) || resolve(path) === home) return false;
  if (isInside(project, path) || (root !== home && isInside(root, path))) return false;
  return (
    isBeside(project, path) ||
    (home !== undefined && isInside(home, path)) ||
    SYSTEM_FOLDER.test(path.replaceAll('\\', '/'))
  );
}

export function shownPath(path: string, { project, root, home }: Folders): string {
  const isIn = (folder: string | undefined): folder is string =>
    folder !== undefined && isAbsolute(path) && isInside(folder, path);
  const own = isBeside(project, path)
    ? project
    : [root, project].find((folder) => folder !== home && isIn(folder));
  const shown = own
    ? projectRelative(own, path) || basename(path)
    : isIn(home)
      ? `~/${projectRelative(home, path)}`
      : path;
  const isCut = shown === path && path.startsWith('/') && !SYSTEM_FOLDER.test(path);
  return quoted((isCut ? `…/${basename(path)}` : shown).replace(/\ua66e+/g, '…'));
}
