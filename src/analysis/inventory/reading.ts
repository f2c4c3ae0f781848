import { isUtf8 } from 'node:buffer';
import { parseFenced } from '../../formats/fenced';
import { frontmatterOf, isUtf16, misencoded, type Frontmatter } from '../../formats/frontmatter';
import type { KindFacts } from '../../hosts/definition-facts';
import { parseSettings } from '../../hosts/settings-format';
import { perContent } from '../../platform/disk';
import type { TextFile } from '../../platform/text-file';

type Syntax = Exclude<KindFacts['syntax'], 'lenient'>;

const readingsOf = perContent(() => new Map<Syntax, Frontmatter>());

/** The keys of a skill or agent, as a host with this syntax reads them. In TOML, they are the whole file. */
export function keysOf(file: TextFile, syntax: KindFacts['syntax']): Frontmatter {
  if (syntax === 'lenient') return frontmatterOf(file);
  const reading = readingsOf(file).get(syntax) ?? read(file, syntax);
  readingsOf(file).set(syntax, reading);
  return reading;
}

function read(file: TextFile, syntax: Syntax): Frontmatter {
  const encoding = syntax === 'toml' ? undefined : syntax.encoding;
  if (isUtf16(file) && !(encoding === 'marked' && file.bom)) return misencoded('it is saved as UTF-16');
  if (encoding === 'plain-utf-8' && file.bom) return misencoded('it starts with a byte order mark');
  if ((encoding ?? 'plain-utf-8') === 'plain-utf-8' && !isUtf8(file.bytes))
    return misencoded('it is not valid UTF-8');
  if (syntax !== 'toml') return parseFenced(file.text, syntax);
  const { root, problem } = parseSettings(file, syntax);
  return { root, problem: problem && { ...problem, cause: 'toml' } };
}
