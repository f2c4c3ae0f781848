import { isFolderIndex, packageOf } from '../files/kinds';
import { MAX_UNINDEXED_LENGTH, readSource } from '../files/read';
import { importsIn, type Imports } from '../graph/imports';
import { SourcePaths } from '../graph/paths';
import { resolveImport } from '../graph/resolve';
import type { IndexEntry } from '../store/entry';
import type { Index } from '../store/update';
import { excerptOf, type Use } from './uses';

/** Which files can reach each other's names. */
export class Links {
  private readonly project: string;
  private readonly entries: ReadonlyMap<string, IndexEntry>;
  private readonly sources: SourcePaths;
  private readonly imports: Imports;

  /** `others` may be gone: what still imports them is linked to them. */
  constructor({ project, paths: present, entries }: Index, others: readonly string[]) {
    const paths = [...new Set([...present, ...others])];
    this.project = project;
    this.entries = new Map(entries.map((entry) => [entry.path, entry]));
    this.sources = new SourcePaths(project, paths);
    this.imports = importsIn({ project, paths, entries }, this.sources);
  }

  isLinked(from: string, to: string): boolean {
    return (
      from === to ||
      this.importedBy(from).some(
        (file) => file === to || (isFolderIndex(file) && this.imports.get(file)?.has(to)),
      ) ||
      (packageOf(to) !== undefined && packageOf(from) === packageOf(to))
    );
  }

  /** Whether a file imports one that exports this name. */
  getsElsewhere(from: string, name: string): boolean {
    return this.importedBy(from).some((file) => this.entries.get(file)?.exports.includes(name));
  }

  /** Of the module that a file names. */
  exportsOf(from: string, module: string): string[] {
    return resolveImport(this.sources, from, module).flatMap((file) => this.entries.get(file)?.exports ?? []);
  }

  /** The lines that import this file by a quoted path. */
  importsOf(to: string): Pick<Use, 'file' | 'line' | 'symbol' | 'text' | 'isImport'>[] {
    return [...this.entries.values()].flatMap(({ path: file, imports }) => {
      if (!this.imports.get(file)?.has(to)) return [];
      const modules = imports.filter((module) => resolveImport(this.sources, file, module).includes(to));
      const lines = readSource(this.project, file, MAX_UNINDEXED_LENGTH)?.split('\n') ?? [];
      return lines.flatMap((text, row) =>
        modules.some((module) => text.replaceAll('"', "'").includes(`'${module}'`))
          ? { file, line: row + 1, symbol: null, text: excerptOf(text), isImport: true }
          : [],
      );
    });
  }

  private importedBy(from: string): string[] {
    return [...(this.imports.get(from) ?? [])];
  }
}
