import { memberOf } from '../../../formats/tree';
import { editFile } from '../../../platform/file-change';
import { count, type Span } from '../../../platform/text';
import { fieldsOf, isCommand } from '../../inventory/fields';
import type { Problem } from '../rule';
import { bodyRule, codeAround, type Body } from './body';

const MAX_USES = 200;
const CONTEXT_LENGTH = 200;
/** In these, `$1` may well be meant for the host. */
const PLAIN_LANGUAGE = /^(|(ba|z)?sh|shell|console|te?xt|md|markdown|json|ya?ml|xml)$/i;
/** Shell code that has arguments of its own. */
const SCRIPT = /^\s*(#!|(function +)?[\w-]+ *\(\) *\{|shift\b)|\$[#@]/m;
const IN_FILTER = /\b([gm]?awk|perl|ruby|sed|rename|replace|(ba)?sh -c)\b[^]*['"/]/;
const BEFORE_PRICE = /(\b(costs?|prices?|priced|pays?|worth|spends?|saves?|under|over|about)\W*|[~≈])$/i;
const AFTER_PRICE =
  /^(\+|[-–]\$?\d| ?\/ ?(mo|month|yr|year|day|hr|hour|user|1?[KM])\b| (per|an?|each|million|billion|USD)\b)/i;

interface Use extends Span {
  readonly index: number;
}

export const skillArgument = bodyRule('skill-argument', /\$\d/, function* (body) {
  const { file, facts, text } = body;
  const uses = Array.from(text.matchAll(facts.argument), ({ 0: whole, 1: digit, index: start }): Use => ({
    start,
    end: start + whole.length,
    index: Number(digit),
  }));
  if (uses.length === 0 || uses.length > MAX_USES) return;
  const has = (key: string): boolean => memberOf(fieldsOf(file), key) !== undefined;
  const takesArguments =
    isCommand(file) || has('argument-hint') || has('arguments') || /\$ARGUMENTS\b/.test(text);
  const literal = uses.filter((use) => isLiteral(body, use));
  yield* replaced(body, literal, takesArguments);
  const meant = uses.filter((use) => !literal.includes(use));
  if (takesArguments && !has('arguments') && !text.includes('$ARGUMENTS[0]')) yield* offByOne(body, meant);
});

/** Whether it is a price, or belongs to the code around it. */
function isLiteral({ file, text }: Body, { start, end }: Use): boolean {
  const code = codeAround(file, start);
  const before = text.slice(Math.max(code?.start ?? 0, start - CONTEXT_LENGTH), start);
  const line = before.slice(before.lastIndexOf('\n') + 1);
  if (!code) return BEFORE_PRICE.test(line) || AFTER_PRICE.test(text.slice(end, end + CONTEXT_LENGTH));
  const isInAwk = /\b[gm]?awk\b[^']*'[^']*$/.test(before);
  return (
    isInAwk ||
    IN_FILTER.test(line) ||
    !PLAIN_LANGUAGE.test(code.language ?? '') ||
    SCRIPT.test(text.slice(code.start, code.end))
  );
}

function* replaced({ file }: Body, uses: readonly Use[], isSuspect: boolean): Iterable<Problem> {
  const [first] = uses;
  if (!first) return;
  const name = `$${first.index}`;
  const more = uses.length > 1 ? ` The same goes for ${count(uses.length - 1, 'more place')}.` : '';
  const edits = uses.map(({ start }) => ({ start, end: start, text: '\\' }));
  yield {
    severity: 'warning',
    isSuspect,
    span: first,
    message: `${name} is taken for an argument: given ${first.index + 1} or more, ${file.host.title} puts one in its place, also in code or a price. To keep it, write \\${name}.${more}`,
    fixes: [{ title: `Write \\${name}`, changes: [editFile(file.source, ...edits)], needsReview: true }],
  };
}

function* offByOne({ file }: Body, uses: readonly Use[]): Iterable<Problem> {
  const first = uses.find(({ index }) => index === 1);
  if (!first || uses.some(({ index }) => index === 0)) return;
  const edits = uses.map(({ start, end, index }) => ({ start, end, text: `$${index - 1}` }));
  yield {
    severity: 'warning',
    isSuspect: true,
    span: first,
    message: `$1 is the second argument, since ${file.host.title} counts from $0. This file never uses the first.`,
    fixes: [{ title: 'Count from $0', changes: [editFile(file.source, ...edits)], needsReview: true }],
  };
}
