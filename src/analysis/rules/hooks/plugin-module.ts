import { dirname, extname, join, resolve } from 'node:path';
import { moduleSyntaxError } from '../../../formats/javascript';
import { treeAt } from '../../../formats/tree';
import type { ModFacts } from '../../../hosts/settings-format';
import { editFile } from '../../../platform/file-change';
import { grouped } from '../../../platform/grouped';
import { isInside } from '../../../platform/paths';
import type { TextFile } from '../../../platform/text-file';
import type { Inventory } from '../../inventory/model';
import { readMod } from '../../inventory/mods';
import { nearest } from '../nearest';
import type { Rule } from '../rule';
import { shown } from '../shown';
import { sourceOfMod, type Spelled } from './support/mod-source';
import { mismatches } from './support/shapes';
import { totalLoss } from './support/table';

interface ModContext extends Inventory {
  readonly facts: ModFacts;
  /** The plugin's folder. */
  readonly root: string;
}

interface CodeFault extends Spelled {
  readonly source: TextFile;
  /** What the string at `span` should probably be. */
  readonly meant?: string;
  /** Set where the host may take what Tackle cannot read. */
  readonly isDoubt?: true;
}

export const pluginModule: Rule = {
  id: 'plugin-module',
  *check(file, inventory) {
    const facts = file.place.format?.mods;
    if (!facts || file.kind !== 'settings' || file.problem) return;
    const list = treeAt(file.root, facts.key);
    if (!list) return;
    const error = { severity: 'error', stops: true } as const;
    const { loss } = totalLoss(file);
    for (const { what, span, fixes } of mismatches(file, `"${facts.key}"`, list, facts.shape))
      yield { ...error, span, fixes, message: `${loss}: ${what}.` };
    const second = list.type === 'array' ? list.items[1] : undefined;
    if (second)
      yield {
        ...error,
        span: second,
        message: `${loss}: a plugin has one module. Import this one from the first.`,
      };
    for (const [span, hooks] of grouped(file.mods ?? [], ({ handler }) => [handler])) {
      const path = hooks[0]?.script ?? '';
      const refuses = `${file.host.title} does not load this mod`;
      const context = { ...inventory, facts, root: file.place.plugin?.root ?? inventory.project };
      const fault = faultOf(path, context);
      if (fault) yield { ...error, span, hooks, message: `${refuses}: ${shown(path, inventory)} ${fault}.` };
      else
        for (const { source, text, meant, isDoubt, ...at } of codeFaults(path, context, new Set([path]))) {
          const changes = meant && [
            editFile(source, { start: at.span.start + 1, end: at.span.end - 1, text: meant }),
          ];
          const fixes = changes ? [{ title: `Change to ${meant}`, changes, needsReview: true }] : [];
          const found = { span, hooks, fixes, inScript: { source, ...at } };
          yield isDoubt
            ? {
                ...found,
                severity: 'warning',
                isSuspect: true,
                message: `${text}. If it is one, ${refuses}.`,
              }
            : { ...found, ...error, message: `${refuses}: ${text}.` };
        }
    }
  },
};

function faultOf(path: string, { disk, facts, root }: ModContext): string | undefined {
  if (!isInside(root, path)) return "lies outside the plugin's folder";
  if (!disk.isFile(path)) return 'does not exist';
  if (!facts.endings.includes(extname(path))) return 'is not named like JavaScript or TypeScript';
  const source = disk.readText(path);
  const problem = source && /\.m?js$/.test(path) ? moduleSyntaxError(source.text) : undefined;
  if (problem) return `has a syntax error on line ${problem.line}: ${problem.message}`;
  return source && readMod(source)?.registers === false ? 'must export a function named register' : undefined;
}

/** In the module, and in all that it imports. */
function* codeFaults(path: string, context: ModContext, seen: Set<string>): Iterable<CodeFault> {
  const { disk, facts, root } = context;
  const source = disk.readText(path);
  const code = source && sourceOfMod(source);
  if (!code) return;
  if (code.unparsed)
    yield { source, span: code.unparsed, text: 'This looks like a syntax error', isDoubt: true };
  for (const refusal of code.refusals) yield { ...refusal, source };
  const nouns = new Set(facts.events.map(nounOf));
  for (const { text: event, span } of code.events)
    if (
      /^\w+(\.\w+)?$/.test(event) &&
      !facts.events.includes(event) &&
      (nouns.has(nounOf(event)) || !event.includes('.'))
    )
      yield { source, span, text: `there is no event ${event}`, meant: nearest(event, facts.events) };
  for (const { text: name, span } of code.imports) {
    if (name.split('/')[0] === facts.library) continue;
    const target = importedFile(resolve(dirname(path), name), context);
    if (!name.startsWith('.'))
      yield { source, span, text: `it may import only its own files and ${facts.library}` };
    else if (!target || !isInside(root, target))
      yield { source, span, text: `the plugin's folder has no ${name}` };
    else if (!seen.has(target) && facts.endings.includes(extname(target)))
      yield* codeFaults(target, context, seen.add(target));
  }
}

const nounOf = (event: string): string => event.split('.')[0] ?? '';

/** As TypeScript finds it: the ending may be left out, or be that of the compiled file. */
function importedFile(path: string, { disk, facts }: ModContext): string | undefined {
  const stems = [path.replace(/\.[cm]?jsx?$/, ''), join(path, 'index')];
  const spellings = stems.flatMap((stem) => [...facts.endings, '.d.ts'].map((ending) => stem + ending));
  return [path, ...spellings].find((each) => disk.isFile(each));
}
