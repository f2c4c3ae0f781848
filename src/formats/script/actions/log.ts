import { isAbsolute, normalize, resolve } from 'node:path';
import type { Interpreter } from '../interpreter';
import { HOLE, type Action, type Site } from '../summary';
import { exactText, readOf, textOf, UNKNOWN, type Value } from '../value';
import type { Effect, Request } from './effect';

/** Starts the `read` of a value that has come from the network, so that it is known again where it is run. */
const DOWNLOADED = '$ from ';

export const textsIn = (value: Value): string[] => [...new Set(value.map(textOf))];

/** One text for a value: the first that says anything. */
export const wordOf = (value: Value = UNKNOWN): string =>
  textsIn(value).find((text) => text !== HOLE && text !== '') ?? (exactText(value) === '' ? '' : HOLE);

/** The address that a value has come from. A text that only quotes a download is none. */
export function downloadIn(value: Value = UNKNOWN): string | undefined {
  return value
    .filter((atom) => textOf(atom).trim() === HOLE)
    .map(readOf)
    .find((read) => read?.startsWith(DOWNLOADED))
    ?.slice(DOWNLOADED.length);
}

/** The actions of one command, each once. */
export class ActionLog {
  /** The file that the shell has last sent output to. */
  redirection: Value = UNKNOWN;
  private readonly bySite = new Map<Site, Map<string, Action>>();
  /** The addresses that files have been filled from, by their paths. */
  private readonly saved = new Map<string, string>();

  constructor(readonly run: Interpreter) {}

  get actions(): Action[] {
    return [...this.bySite.values()].flatMap((actions) => [...actions.values()]);
  }

  add(at: Site, effect: Effect): undefined {
    const actions = this.bySite.get(at) ?? new Map<string, Action>();
    this.bySite.set(at, actions.set(JSON.stringify(effect), { ...effect, at }));
  }

  /** Notes a request, and gives its response. */
  request(at: Site, by: string, address: Value, body?: readonly Value[], service?: string): Value {
    const sends: Request['sends'] = body?.flat().flatMap((atom) => {
      const read = readOf(atom);
      return read === undefined || read.startsWith('$') ? [] : read;
    });
    for (const atom of address) {
      if (atom.kind === 'literal' && (typeof atom.value !== 'string' || atom.value === '')) continue;
      const variable = /^\$([A-Za-z_]\w*)$/.exec(readOf(atom) ?? '')?.[1];
      this.add(at, { kind: 'contacts', address: textOf(atom), by, service, variable, sends });
    }
    return [{ kind: 'unknown', read: DOWNLOADED + wordOf(address) }];
  }

  file(at: Site, kind: 'reads' | 'writes' | 'deletes', name: Value = UNKNOWN, content?: Value): undefined {
    const address = downloadIn(content);
    for (const path of this.pathsOf(name)) {
      this.add(at, { kind, path });
      if (address !== undefined) this.saved.set(path, address);
    }
  }

  /** Notes it if `code`, or the file that it names, has been downloaded, and says whether it has. */
  runs(at: Site, by: string, code: Value = UNKNOWN): boolean {
    const address = downloadIn(code);
    const saved = this.pathsOf(code).flatMap((path) => this.saved.get(path) ?? []);
    if (address !== undefined) this.add(at, { kind: 'runs-download', address, by });
    for (const each of saved) this.add(at, { kind: 'runs-download', address: each, by, isSaved: true });
    return address !== undefined || saved.length > 0;
  }

  private pathsOf(name: Value): string[] {
    const folder = exactText(this.run.folder.value);
    const { HOME = HOLE } = this.run.setting.shell.variables;
    return name
      .filter((atom) => atom.kind === 'literal' && typeof atom.value === 'string')
      .map((atom) => textOf(atom).replace(/^~(?=\/|$)/, () => HOME))
      .filter((path) => path.replaceAll(HOLE, '') !== '' && !path.includes('\n'))
      .map((path) => {
        if (path.startsWith(HOLE) || isAbsolute(path)) return normalize(path);
        return folder === undefined ? `${HOLE}/${path}` : resolve(folder, path);
      });
  }
}
