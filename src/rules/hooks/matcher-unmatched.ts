import { appendMember } from '../../base/json-edit';
import { memberOf } from '../../base/tree';
import type { MatcherFacts } from '../../hosts/hook-facts';
import type { InventoryFile } from '../../inventory/model';
import { nearest } from '../nearest';
import type { Fix, Problem, Rule } from '../rule';
import { fix, inJson, respell } from './support/fixes';
import { matchersIn, type MatcherUse } from './support/table';

type Use = MatcherUse & MatcherFacts;
type Verdict = Omit<Problem, 'hooks'>;

const MCP_SERVER = /^mcp__(?:(?!__)[\w-])+$/;
/** Those tools may be called anything after `mcp__`, so any loose pattern of word characters may fit one. */
const MAY_MATCH_MCP_TOOL = /mcp|__|^[\w.*+?|()$-]+$|^\^\W*[.!]/;
const PERMISSION_RULE = /^(\w+)\((?![A-Z]\w*[|)]).*\)$/s;

export const matcherUnmatched: Rule = {
  id: 'matcher-unmatched',
  *check(file) {
    for (const use of matchersIn(file)) {
      if (!use.event.matcher) continue;
      for (const verdict of judge(file, { ...use, ...use.event.matcher }))
        yield { ...verdict, hooks: use.hooks };
    }
  },
};

function judge(file: InventoryFile, use: Use): Verdict[] {
  const { hookFacts, title } = file.host;
  const { matcher, values } = use;
  const read = hookFacts.readMatcher(matcher.text);
  if (read.kind === 'names') return values.length > 0 ? judgeNames(file, use, read.names) : [];
  if (read.kind === 'all' || (read.kind === 'pattern' && read.isSlow())) return [];
  if (values.some((value) => hookFacts.matches(matcher.text, value))) return [];
  const never = `${title} never runs this hook`;
  const tool = PERMISSION_RULE.exec(matcher.text)?.[1];
  if (tool && use.event.aboutCall && values.includes(tool)) {
    const message = `${never}: this is a permission rule, and a matcher sees only the tool name. Match "${tool}", and put the rule in the handler's "if".`;
    return [{ severity: 'error', span: matcher.span, message, fixes: moveToCondition(file, use, tool) }];
  }
  if (read.kind === 'pattern') return judgePattern(file, use);
  const message = `${never}: the matcher is no valid regular expression (${read.reason}). It is compared with the ${use.subject}; for "anything", write ".*".`;
  return [{ severity: 'error', span: matcher.span, message }];
}

function judgeNames(file: InventoryFile, use: Use, names: readonly string[]): Verdict[] {
  const { hookFacts, title } = file.host;
  const { matcher, values, subject } = use;
  const isLive = (name: string): boolean =>
    values.some((value) => hookFacts.matches(name, value)) ||
    (name.startsWith('mcp__') && !MCP_SERVER.test(name));
  const dead = [...new Set(names)].filter((name) => !isLive(name));
  const slips = dead.flatMap((name) => {
    const meant = meantBy(name, use);
    return meant && !names.includes(meant) ? [{ name, meant }] : [];
  });
  const someRun = names.some(isLive);
  if (slips.length === 0 && !someRun) {
    const message = `${title} ${hookFacts.version} has no such ${subject}. Unless yours does, this hook never runs.`;
    return [{ severity: 'warning', span: matcher.span, message }];
  }
  return slips.map(({ name, meant }) => {
    const start = matcher.text.search(new RegExp(`(?<![\\w-])${name}(?![\\w-])`));
    const place = matcher.slice(start, start + name.length);
    // In a regular expression, commas and spaces no longer separate names.
    const canFix = !meant.endsWith('*') || !/[, ]/.test(matcher.text);
    return {
      severity: someRun ? 'warning' : 'error',
      span: place.span,
      message: `${title} never runs this hook${someRun ? ` for "${name}"` : ''}: a name must equal the ${subject} exactly, in case too. Write "${meant}".`,
      fixes: canFix ? respell(file, name, meant, place.replaceWith(meant)) : [],
    };
  });
}

function meantBy(name: string, { values, event }: Use): string | undefined {
  if (event.aboutCall && MCP_SERVER.test(name)) return `${name}__.*`;
  const words = name.split(/ +/).map((word) => nearest(word, values));
  return nearest(name, values) ?? (words.includes(undefined) ? undefined : words.join('|'));
}

function judgePattern(file: InventoryFile, { matcher, values, subject, event }: Use): Verdict[] {
  const { hookFacts, title } = file.host;
  const { text } = matcher;
  const mayMatchMcp = event.aboutCall === true && MAY_MATCH_MCP_TOOL.test(text);
  const meant = text.replace(/\w+/g, (word) => nearest(word, values) ?? word);
  const isSlip = !/__|^\.\*/.test(text) && values.some((value) => hookFacts.matches(meant, value));
  if (values.length === 0 || (mayMatchMcp && !isSlip)) return [];
  const advice = isSlip
    ? `Case counts: write "${meant}".`
    : 'To test anything else, use "if" or the hook itself.';
  return [
    {
      severity: isSlip && !mayMatchMcp ? 'error' : 'warning',
      span: matcher.span,
      message: `${title} compares this pattern with the ${subject}, and it matches none that Tackle knows. ${advice}`,
      fixes: isSlip ? respell(file, text, meant, matcher.replaceWith(meant)) : [],
    },
  ];
}

function moveToCondition(file: InventoryFile, { matcher, hooks }: Use, tool: string): Fix[] {
  if (/\)\s*[|,]/.test(matcher.text)) return [];
  const conditions = hooks.map(({ handler }) =>
    handler.type === 'object' && !memberOf(handler, 'if')
      ? inJson(file, () => appendMember(file.source.text, handler, 'if', matcher.text))
      : undefined,
  );
  return fix(file, 'Move the rule to "if"', matcher.replaceWith(tool), ...conditions);
}
