import { appendMember } from '../../../formats/json-edit';
import { memberOf } from '../../../formats/tree';
import { toolIn } from '../../../hosts';
import type { MatcherFacts } from '../../../hosts/hook-facts';
import type { InventoryFile } from '../../inventory/model';
import { isSameWord, nearest } from '../nearest';
import type { Fix, Problem, Rule } from '../rule';
import { fix, inJson, respell } from './support/fixes';
import { matchersIn, type MatcherUse } from './support/table';
import { toolMeantBy } from './support/tool-names';

type Use = MatcherUse & MatcherFacts;
type MatcherFault = Omit<Problem, 'hooks'>;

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

function judge(file: InventoryFile, use: Use): MatcherFault[] {
  const { hookFacts, title } = file.host;
  const { matcher, values } = use;
  const read = hookFacts.readMatcher(matcher.text, use.eventName);
  if (read.kind === 'names') return values.length > 0 ? judgeNames(file, use, read.names) : [];
  if (read.kind === 'all' || (read.kind === 'pattern' && read.isSlow())) return [];
  if (matchesSome(file, use, matcher.text)) return [];
  const never = `${title} never runs this hook`;
  if (read.kind === 'word') {
    const message = `${never}: on ${use.eventName} the whole matcher must equal the ${use.subject}, which is ${values.join(' or ')}. Give each an entry of its own, or leave the matcher out.`;
    const meant = nearest(matcher.text, values);
    const fixes = meant ? respell(file, matcher.text, meant, matcher.replaceWith(meant)) : [];
    return [{ severity: 'error', span: matcher.span, message, fixes }];
  }
  const tool = PERMISSION_RULE.exec(matcher.text)?.[1];
  const meant = tool && use.event.aboutCall && toolIn(file.host, tool);
  if (meant) {
    const canTest = hasConditions(file);
    const message = `${never}: this is a permission rule, and a matcher sees only the tool name. Match "${meant}", and ${canTest ? `put the rule in the handler's "if"` : 'test the rest in the hook itself'}.`;
    const fixes = canTest && meant === tool ? moveToCondition(file, use, tool) : [];
    return [{ severity: 'error', span: matcher.span, message, fixes }];
  }
  if (read.kind === 'pattern') return judgePattern(file, use);
  const message = `${never}: the matcher is no valid regular expression (${read.reason}). It is compared with the ${use.subject}; for "anything", write ".*".`;
  const fixes = matcher.text === '*' ? fix(file, 'Change to ".*"', matcher.replaceWith('.*')) : [];
  return [{ severity: 'error', span: matcher.span, message, fixes }];
}

function matchesSome({ host }: InventoryFile, { values, eventName }: Use, matcher: string): boolean {
  return values.some((value) => host.hookFacts.matches(matcher, value, eventName));
}

function hasConditions({ host }: InventoryFile): boolean {
  return host.simulator?.meets !== undefined;
}

function judgeNames(file: InventoryFile, use: Use, names: readonly string[]): MatcherFault[] {
  const { hookFacts, title } = file.host;
  const { matcher, subject, eventName } = use;
  const isLive = (name: string): boolean => matchesSome(file, use, name) || hookFacts.isMcpTool(name);
  const dead = [...new Set(names)].filter((name) => !isLive(name));
  const someRun = names.some(isLive);
  // By itself, a name such as edit_file may be meant for an MCP server's tool.
  const toolFor = (name: string): string | undefined =>
    someRun && use.event.aboutCall ? toolMeantBy(file.host, name) : toolIn(file.host, name);
  const slips = dead.flatMap((name) => {
    const meant = meantBy(file, name, use) ?? (use.event.aboutCall ? toolFor(name) : undefined);
    return meant && !names.includes(meant) && !hookFacts.matches(matcher.text, meant, eventName)
      ? [{ name, meant }]
      : [];
  });
  if (slips.length === 0 && !someRun) {
    const message = `The matcher fits nothing: ${title} ${hookFacts.version} has no such ${subject}. Unless yours does, this hook never runs.`;
    return [{ severity: 'warning', isSuspect: true, span: matcher.span, message }];
  }
  return slips.map(({ name, meant }) => {
    const start = matcher.text.search(new RegExp(`(?<![\\w-])${name}(?![\\w-])`));
    const place = matcher.slice(start, start + name.length);
    // In a regular expression, commas and spaces no longer separate names.
    const canFix = !meant.endsWith('*') || !/[, ]/.test(matcher.text);
    return {
      severity: someRun ? 'warning' : 'error',
      isSuspect: true,
      span: place.span,
      message: `${title} never runs this hook${someRun ? ` for "${name}"` : ''}: ${toolFor(name) && !isSameWord(name, meant) ? 'hooks see that tool under another name' : `a name must equal the ${subject} exactly, in case too`}. Write "${meant}".`,
      fixes: canFix ? respell(file, name, meant, place.replaceWith(meant)) : [],
    };
  });
}

function meantBy(file: InventoryFile, name: string, use: Use): string | undefined {
  if (use.event.aboutCall && MCP_SERVER.test(name) && file.host.hookFacts.isMcpTool(`${name}__x`))
    return `${name}__.*`;
  const words = name.split(/ +/).map((word) => valueFor(file, word, use));
  return nearest(name, use.values) ?? (words.includes(undefined) ? undefined : words.join('|'));
}

/** The value that a word is a slip of, or another host's name for. */
function valueFor({ host }: InventoryFile, word: string, { values, event }: Use): string | undefined {
  const capitalised = word.charAt(0).toUpperCase() + word.slice(1);
  return (
    nearest(word, values) ?? (event.aboutCall ? (toolIn(host, word) ?? toolIn(host, capitalised)) : undefined)
  );
}

function judgePattern(file: InventoryFile, use: Use): MatcherFault[] {
  const { title } = file.host;
  const { matcher, values, subject, event } = use;
  const { text } = matcher;
  const mayMatchMcp = event.aboutCall === true && MAY_MATCH_MCP_TOOL.test(text);
  const isList = /^[\w ,|]+$/.test(text);
  const parted = isList ? text.trim().replace(/[ ,|]+/g, '|') : text;
  const meant =
    isList && matchesSome(file, use, parted)
      ? parted
      : parted.replace(/\w+/g, (word) => valueFor(file, word, use) ?? word);
  const isMistaken =
    text.match(/\w+_\w+/g)?.some((word) => file.host.hookFacts.mistakenTools?.has(word)) ?? false;
  const isSlip = (isMistaken || !/__|^\.\*/.test(text)) && matchesSome(file, use, meant);
  if (values.length === 0 || (mayMatchMcp && !isSlip)) return [];
  const advice = isSlip
    ? `${isSameWord(text, meant) && parted !== meant ? 'Case counts: write' : 'Write'} "${meant}".`
    : `To test anything else, use ${hasConditions(file) ? '"if" or ' : ''}the hook itself.`;
  return [
    {
      severity: isSlip && !mayMatchMcp ? 'error' : 'warning',
      isSuspect: true,
      span: matcher.span,
      message: `The pattern matches no ${subject} that Tackle knows in ${title}. ${advice}`,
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
