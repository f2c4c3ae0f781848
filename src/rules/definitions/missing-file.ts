import { basename, dirname, resolve } from 'node:path';
import { perContent, type Disk } from '../../base/disk';
import { attempt } from '../../base/errors';
import { isCommand, type Name } from '../../inventory/fields';
import { frontmatterOf } from '../../inventory/frontmatter';
import { nearest } from '../nearest';
import { definitionRule } from './definition-rule';
import { respellFix } from './edits';

/** Code and comments come first, so that a link in them is passed over. */
const LINK_OR_EXAMPLE =
  /^[ \t>]*(`{3,}|~{3,})[^]*?(?:^[ \t>]*\1[`~]*[ \t]*$|(?![^]))|`[^`\n]*`|<!--[^]*?(?:-->|(?![^]))|\]\(([^\s()#?]+)(?=[\s)#?])/gm;
const IN_SKILL_FOLDER = /\$\{CLAUDE_SKILL_DIR\}\/([\w./-]{0,250}\w)(?![\w./-]{0,250}[\w<{*$[])/g;
/** A relative path with an extension and no placeholder, unlike `url`, `https://…` or `{name}.md`. */
const FILE_PATH = /^(?![/~])[^:<>{}[\]$*…]+\.\w+$/;

const referencesIn = perContent((file): Name[] => {
  const body = frontmatterOf(file).block?.end ?? 0;
  const lastGroup = (match: RegExpExecArray): Name => {
    const [text, end] = [match.at(-1) ?? '', match.index + match[0].length];
    return { text, start: end - text.length, end };
  };
  return [LINK_OR_EXAMPLE, IN_SKILL_FOLDER]
    .flatMap((pattern) => Array.from(file.text.matchAll(pattern), lastGroup))
    .filter(({ text, start }) => start > body && FILE_PATH.test(text));
});

export const missingFile = definitionRule('missing-file', function* (file, { disk, project }) {
  if (file.kind !== 'skill' || isCommand(file)) return;
  const folder = dirname(file.source.path);
  for (const reference of referencesIn(file.source)) {
    const path = attempt(() => decodeURI(reference.text)) ?? reference.text;
    if ([folder, disk.realPath(folder), project].some((base) => disk.stat(resolve(base, path)))) continue;
    const meant = lookalike(disk, resolve(folder, path));
    const name = basename(reference.text);
    yield {
      severity: 'warning',
      span: reference,
      message: `${reference.text} is not there, so the model will fail to read it. ${meant ? `Did you mean ${meant}?` : 'Add the file, or correct the path.'}`,
      fixes: meant
        ? [
            respellFix(
              file,
              { start: reference.end - name.length, end: reference.end },
              name,
              encodeURI(meant),
            ),
          ]
        : [],
    };
  }
});

function lookalike(disk: Disk, path: string): string | undefined {
  return nearest(basename(path), disk.list(dirname(path)));
}
