// Follows the file that `transcript_path` names, as far as the top of its records.
import type { Interpreter } from './interpreter';
import type { Site } from './summary';
import { atomsOf, derived, readOf, type Atom, type Value } from './value';

const FIELD = 'transcript_path';
/** What is made of its text, and what is made of a parsed line. */
const [TEXT, RECORD] = [`${FIELD} text`, `${FIELD} record`];
/** The call of a parser whose argument reads a whole file. */
const PARSES_FILE = /^json\.load\(|\.read(_text)?\([^()]*\)\)$|readFile(Sync)?\([^()]*\)\s*\)$/;

/** The text of these files, if the transcript is among them. */
export function transcriptIn(...files: Value[]): Value | undefined {
  const isNamed = atomsOf(files).some((atom) => atom.kind === 'input' && readOf(atom) === FIELD);
  return isNamed ? [{ kind: 'unknown', read: TEXT }] : undefined;
}

/** What a JSON parser makes of a text, if that comes from the transcript. */
export function parsedTranscript(run: Interpreter, text: Value, at: Site): Value | undefined {
  if (!text.some((atom) => atom.kind === 'unknown' && atom.read === TEXT)) return undefined;
  if (!PARSES_FILE.test(at.code.text)) return [{ kind: 'unknown', read: RECORD }];
  run.record.transcriptReads.push({ at });
  return [{ kind: 'unknown', read: FIELD }];
}

export function recordMember(run: Interpreter, atom: Atom, key: string, at: Site): Value {
  if (readOf(atom) !== RECORD || /^(-?\d+|length)$/.test(key)) return derived([atom]);
  run.record.transcriptReads.push({ key, at });
  return [{ kind: 'unknown', read: FIELD }];
}
