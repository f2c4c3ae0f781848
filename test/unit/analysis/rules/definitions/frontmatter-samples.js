// Frontmatter with the description that the host reads from it, or `null` where it loses all of it.
// One test holds the parser to these, and another the real host.
import { markdown, withCrlf } from './fixtures.js';

const EITHER_LINE_END = [
  ['an unquoted colon', 'description: Use when: asked', 'Use when: asked'],
  ['a list of hints', 'description: ok\nargument-hint: [a] [b]', 'ok'],
  ['tabs', 'description: ok\nmetadata:\n\tby: me', 'ok'],
  ['a key twice', 'description: first\ndescription: last', 'last'],
  ['a comment', '# Ours\ndescription: ok', 'ok'],
  ['a value up to #', 'description: Fix bug #12', 'Fix bug'],
  ['a value up to ---', 'description: Fast --- safe', 'Fast'],
  ['an alias', 'text: &text shared\ndescription: *text', 'shared'],
  ['a merge', 'base: &base\n  description: merged\n<<: *base', 'merged'],
  ['bold text', 'description: **Always** use', '**Always** use'],
  ['a leading comma', 'description: , and so on', ', and so on'],
  ['a folded block', 'description: >-\n  Use: when\n  asked', 'Use: when asked'],
  ['a list beside a repaired value', 'description: a: b\ntags: [c, d]', 'a: b'],
  ['a very long key', `description: ok\n${'k'.repeat(1100)}: v`, 'ok'],
  ['a colon at the end', 'description: Use for:', null],
  ['a colon in a value of two lines', 'description: Use when: asked\n  politely', null],
  ['a colon in a nested value', 'description: ok\nmetadata:\n  note: a: b', null],
  ['a colon after a key with a digit', 'description: ok\nv2: a: b', null],
  ['a block beside a repaired value', 'description: |\n  ok\nnote: a: b', null],
  ['a NUL', 'description: o\0k', null],
  ['text after quotes', 'description: "Fast" and safe', null],
  ['an unknown escape', 'description: "Finds \\d"', null],
  ['quotes that go on unindented', 'description: "One\ntwo"', null],
  ['--- in quotes', 'description: "Fast --- safe"', null],
  ['an alias that holds itself', 'description: ok\nloop: &loop [*loop]', null],
];

/** With CRLF, the host repairs less. */
const ONLY_WITH_LF = [
  ['# in a repaired value', 'description: Use for: bug #12', 'Use for: bug #12'],
  ['a hint with text after a bracket', 'description: ok\nargument-hint: [a] <b>', 'ok'],
  ['a label in brackets', 'description: [WIP]: tidies', '[WIP]: tidies'],
  ['a star with no anchor', 'description: *new', '*new'],
  ['text after quotes, with a colon', 'description: "Fast" is: good', '"Fast" is: good'],
];

const sample = (title, text, description) => ({ title, text, description });

export const SAMPLES = [
  ...[...EITHER_LINE_END, ...ONLY_WITH_LF].map(([title, yaml, read]) => sample(title, markdown(yaml), read)),
  ...EITHER_LINE_END.map(([title, yaml, read]) =>
    sample(`${title}, with CRLF`, withCrlf(markdown(yaml)), read),
  ),
  ...ONLY_WITH_LF.map(([title, yaml]) => sample(`${title}, with CRLF`, withCrlf(markdown(yaml)), null)),
  sample('a longer closing line', '---\ndescription: ok\n-----\n', 'ok'),
  sample('frontmatter below a blank line', `\n${markdown('description: ok')}`, null),
  sample('frontmatter below a comment', `<!-- Ours -->\n${markdown('description: ok')}`, null),
  sample('frontmatter that is not closed', '---\ndescription: ok\n', null),
];
