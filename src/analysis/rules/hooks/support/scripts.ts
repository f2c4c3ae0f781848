// What a script file says about how it is to be run.
import { basename, dirname, extname, join } from 'node:path';
import { commonJsSyntaxError, moduleSyntaxError } from '../../../../formats/javascript';
import { jsonValue } from '../../../../formats/json';
import type { InterpretedLanguage } from '../../../../formats/shell/model';
import { interpretedBy, shebangOf } from '../../../../formats/shell/programs';
import { shellSyntax } from '../../../../formats/shell/syntax';
import { perContent, type Disk } from '../../../../platform/disk';
import { ancestors } from '../../../../platform/paths';
import { withLineEnds } from '../../../../platform/text';
import type { TextFile } from '../../../../platform/text-file';
import { asFields } from '../../../../platform/unknown';
import type { InventoryFile } from '../../../inventory/model';
import { withSharedScripts } from '../../../inventory/shared-scripts';
import { scriptsIn, type FileUse } from './launches';

export interface ScriptUse extends FileUse {
  readonly script: TextFile;
  /** The program that its `#!` line names, if it is started by itself and has one. */
  readonly shebang?: string;
  readonly language?: InterpretedLanguage;
}

const TYPE_BY_EXTENSION: Partial<Record<string, string>> = { '.cjs': 'commonjs', '.mjs': 'module' };

export const asCommonJs = perContent(({ text }) => commonJsSyntaxError(text));
export const asModule = perContent(({ text }) => moduleSyntaxError(text));

/** Line ends have a rule of their own, so `source` is the script with LF. */
export const asShell = perContent(({ path, text }) => {
  const source = { path, text: withLineEnds(text, '\n') };
  return { source, ...shellSyntax(source.text) };
});

const isBinary = perContent(({ bytes }) => bytes.includes(0));
const packageTypeOf = perContent(({ text }) => asFields(jsonValue(text)).type);

/** The scripts that a file's hooks run, as far as they exist and are text. */
export function readScripts(file: InventoryFile, disk: Disk): ScriptUse[] {
  return scriptsIn({ ...file, hooks: file.hooks.flatMap(withSharedScripts) }).flatMap((use) => {
    const script = disk.readText(use.path);
    if (!script || isBinary(script)) return [];
    const { interpreter } = use.launch;
    return [{ ...use, script, ...(interpreter ? { language: interpreter.language } : readShebang(script)) }];
  });
}

/** How Node loads a script. With neither an extension nor a package that says, newer versions look at the code. */
export function moduleTypeOf(path: string, disk: Disk): 'commonjs' | 'module' | undefined {
  const real = disk.realPath(path);
  const manifest = ancestors(dirname(real))
    .map((folder) => disk.readText(join(folder, 'package.json')))
    .find((found) => found);
  const type = TYPE_BY_EXTENSION[extname(real)] ?? (manifest && packageTypeOf(manifest));
  return type === 'commonjs' || type === 'module' ? type : undefined;
}

export function isJavaScript({ language, path }: ScriptUse): boolean {
  return language === 'node' && /^(\.[cm]?js)?$/.test(extname(path));
}

export function isShell({ language }: ScriptUse): boolean {
  return language === 'sh' || language === 'bash';
}

function readShebang({ text, path }: TextFile): Pick<ScriptUse, 'shebang' | 'language'> {
  const shebang = shebangOf(text);
  if (!shebang) return { language: extname(path) === '.sh' ? 'sh' : undefined };
  const { program, options } = shebang;
  if (!/^[\w/.][\w/.+-]*$/.test(program)) return {};
  const language = interpretedBy(basename(program), [])?.interpreter.language;
  // Options may load code that teaches Node another language.
  return { shebang: program, language: language === 'node' && options.length > 0 ? undefined : language };
}
