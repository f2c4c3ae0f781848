import { basename, dirname, resolve } from 'node:path';
import { frontmatterOf } from '../../../formats/frontmatter';
import { HOSTS } from '../../../hosts';
import { perContent } from '../../../platform/disk';
import { attempt } from '../../../platform/errors';
import { isCommand, type Name } from '../../inventory/fields';
import type { Definition } from '../../inventory/model';
import { nearest } from '../nearest';
import type { Problem } from '../rule';
import { definitionRule } from './definition-rule';
import { respellFix } from './edits';

/** Code and comments come first, so that a link in them is passed over. */
const LINK_OR_EXAMPLE =
  /^[ \t>]*(`{3,}|~{3,})[^]*?(?:^[ \t>]*\1[`~]*[ \t]*$|(?![^]))|`[^`\n]*`|<!--[^]*?(?:-->|(?![^]))|\]\(([^\s()#?]+)(?=[\s)#?])/gm;
const MAY_LINK_TO_FILE = /\]\((?!https?:|#)/;
const FOLDER_VARIABLES = Object.values(HOSTS).flatMap(
  ({ authoring }) => authoring?.skillFolderVariable ?? [],
);
const IN_SKILL_FOLDER = new RegExp(
  String.raw`(?:${FOLDER_VARIABLES.join('|').replace(/[${}]/g, '\\$&')})/([\w./-]{0,250}\w)(?![\w./-]{0,250}[\w<{*$[])`,
  'g',
);
/** A relative path with an extension and no placeholder, unlike `url`, `https://…` or `{name}.md`. */
const FILE_PATH = /^(?![/~])[^:<>{}[\]$*…]+\.\w+$/;
const MAX_NAMED = 3;

const referencesIn = perContent((file): Name[] => {
  const body = frontmatterOf(file).block?.end ?? 0;
  const lastGroup = (match: RegExpExecArray): Name => {
    const [text, end] = [match.at(-1) ?? '', match.index + match[0].length];
    return { text, start: end - text.length, end };
  };
  return [...(MAY_LINK_TO_FILE.test(file.text) ? [LINK_OR_EXAMPLE] : []), IN_SKILL_FOLDER]
    .flatMap((pattern) => Array.from(file.text.matchAll(pattern), lastGroup))
    .filter(({ text, start }) => start > body && FILE_PATH.test(text));
});

export const missingFile = definitionRule('missing-file', function* (file, { disk, project }) {
  if (file.kind !== 'skill' || isCommand(file)) return;
  const folder = dirname(file.source.path);
  const absent: Name[] = [];
  for (const reference of referencesIn(file.source)) {
    const path = attempt(() => decodeURI(reference.text)) ?? reference.text;
    if ([folder, disk.realPath(folder), project].some((base) => disk.stat(resolve(base, path)))) continue;
    const meant = nearest(basename(path), disk.list(dirname(resolve(folder, path))));
    if (meant) yield slip(file, reference, meant);
    else absent.push(reference);
  }
  yield* together(absent);
});

function slip(file: Definition, reference: Name, meant: string): Problem {
  const name = basename(reference.text);
  const span = { start: reference.end - name.length, end: reference.end };
  return {
    severity: 'warning',
    isSuspect: true,
    span: reference,
    message: `${reference.text} is not there, so the model will fail to read it. Did you mean ${meant}?`,
    fixes: [respellFix(file, span, name, encodeURI(meant))],
  };
}

/** Many missing files mostly have one cause, such as a folder that was not copied. */
function together(absent: readonly Name[]): Problem[] {
  const [first] = absent;
  if (!first) return [];
  const paths = [...new Set(absent.map(({ text }) => text))];
  const more = paths.length > MAX_NAMED ? ` and ${paths.length - MAX_NAMED} more` : '';
  const message =
    paths.length === 1
      ? `${first.text} is not there, so the model will fail to read it. Add the file, or correct the path.`
      : `${paths.length} files are not there, so the model will fail to read them: ${paths.slice(0, MAX_NAMED).join(', ')}${more}. Add them, or correct the paths.`;
  return [{ severity: 'warning', span: first, message }];
}
