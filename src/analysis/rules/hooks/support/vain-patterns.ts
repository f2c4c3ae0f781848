// Patterns that the input can never match, because of how it starts.
import type { Anchor } from '../../../../formats/script/summary';
import { lineOf, mentions, type HookScript, type ScriptFault } from './script-rule';

const NO_PATH = /^(https?|file|null|none|undefined|unknown)\b/i;
/** Beside the test stands one that finds the pattern anywhere in a path. */
const HAS_LOOSE_TWIN = /endswith|includes|base_?name|\.name\b|\bor\b.* in |\*\/?"?\$|\*\*?\/\{|\/\$?\{/i;
const SHORTENS_PATH = /base_?name|\.name\b|relative|relpath|##\*\//i;
const PARSES_JSON = /^[^#\n]*\b(json|jq)\b/im;
const ASKS_IF_ABSOLUTE = /isabs|is_absolute|startswith\(["']\/["']\)|[\s(|]"?\/"?\*[\s)|]/i;

export function* vainPatterns(script: HookScript): Generator<ScriptFault> {
  const { summary, file, assumed } = script;
  const { title, hookFacts } = file.host;
  for (const anchor of summary.anchors) {
    const { path, start, at } = anchor;
    const field = path.join('.');
    if (field === '' && !assumed && !mentions(script, PARSES_JSON)) {
      const message = `"${start}" never matches, as it is compared with the whole input, which is JSON. Take the field out of it first.`;
      yield { at, message, topic: 'json' };
    } else if (
      hookFacts.absoluteFields?.includes(field) &&
      !NO_PATH.test(start) &&
      !hasTwin(script, anchor)
    ) {
      const message = `"${start}" never matches an absolute path, which ${title} asks the model for in ${field}. Take the project's folder off it first.`;
      yield { at, message, topic: 'path' };
    }
  }
}

/** Whether the script is ready for an absolute path as well. */
function hasTwin(script: HookScript, { start, at, testAt }: Anchor): boolean {
  const word = start.replace(/\/.*/, '').replaceAll('.', '\\\\?\\.');
  return (
    HAS_LOOSE_TWIN.test(lineOf(testAt)) ||
    // A pattern from a list may be used again.
    (!testAt.code.text.includes(at.code.text) && mentions(script, SHORTENS_PATH)) ||
    new RegExp(`[*/]"?${word}`).test(lineOf(at)) ||
    mentions(script, new RegExp(`^[^#\\n]*(\\*"?/?|["'\`)]"?/|\\\\/|endswith\\(["'])${word}`, 'im')) ||
    mentions(script, ASKS_IF_ABSOLUTE)
  );
}
