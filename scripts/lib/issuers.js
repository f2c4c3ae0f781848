// Takes the patterns of issued tokens from secretlint. Its own engine is asynchronous, and too large for a hook.
import { readFileSync, writeFileSync } from 'node:fs';
import { rules } from 'secretlint-rules';

export const ISSUERS_PACKAGE = 'node_modules/secretlint-rules';

/** The rest of its patterns are for passwords in URLs and the like, which the detector judges by itself. */
const STARTS_WITH_A_PREFIX = /^(?:\(\?<!\\p\{L\}\)|\\b|(?=\w+-|https:\\\/\\\/\w))/;
/** An issuer's tokens grow longer, and a pasted one may be cut short. */
const EXACT_LENGTH = /\{(\d+)(?:,\d+)?\}\(\?!\[[^\]]+\]\)$/;

/** Rewrites the file if the library has changed. It is committed, so that an upgrade's effect can be reviewed. */
export function writeIssuers(path) {
  const issuers = rules.flatMap((rule) =>
    patternsOf(rule)
      .filter((source) => STARTS_WITH_A_PREFIX.test(source))
      .map((source) => [kindOf(rule), adapted(source)]),
  );
  const text = `[\n${issuers.map((issuer) => `  ${JSON.stringify(issuer)}`).join(',\n')}\n]\n`;
  if (readFileSync(path, 'utf8').replaceAll('\r', '') !== text) writeFileSync(path, text);
}

/** A rule keeps its patterns to itself, so it is run on a text that notes what it is searched for. */
function patternsOf(rule) {
  const sources = [];
  const content = {
    matchAll({ source }) {
      sources.push(source);
      return [];
    },
  };
  rule.create({ createTranslator: () => String }, { enableIDScanRule: true }).file({ content });
  return sources;
}

/** `GitHub token`: the rule's name, as its messages spell it. */
function kindOf({ meta, messages }) {
  const text = Object.values(messages)
    .map(({ en }) => en({}))
    .join(' ');
  const letters = [...meta.id.replace('@secretlint/secretlint-rule-', '').replaceAll('-', '')];
  const [name] = new RegExp(letters.join(' ?'), 'i').exec(text);
  return `${name} ${/token/i.test(text) ? 'token' : 'key'}`;
}

/** The detector joins them into one pattern, which has its own start. */
function adapted(source) {
  return source
    .replace(STARTS_WITH_A_PREFIX, '')
    .replace(/(?<!\\)\((?:\?<\w+>|(?!\?))/g, '(?:')
    .replace(EXACT_LENGTH, (_, least) => `{${Math.min(least, 24)},}`);
}
