// The `prefix_rule`s in the `rules` folder of each layer. Of those that fit, the strictest decides.
import { basename, join } from 'node:path';
import { readCommandLine } from '../../../formats/shell/command-line';
import { plainValue } from '../../../formats/tree';
import { yamlOf } from '../../../formats/yaml-tree';
import { asFields, asList } from '../../../platform/unknown';
import type { ProjectContext } from '../../host';
import type { PermissionRequest, PermissionRule } from '../../simulator';
import { homeFolder, layersOf } from '../layers';

const DECISIONS = { forbidden: 'block', prompt: 'ask', allow: 'allow' } as const;
/** The files are Starlark. Only rules that are written out are read. */
const TOKENS = /#.*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\w+|\S/g;

interface PrefixRule {
  /** For each word, the ones that may stand there. */
  readonly pattern: readonly (readonly unknown[])[];
  readonly decision: unknown;
  readonly text: string;
}

export function ruleFor({ call }: PermissionRequest, context: ProjectContext): PermissionRule | undefined {
  const { commands, isPlain } = readCommandLine(call.tool === 'Bash' ? (call.argument ?? '') : '');
  // The host splits only a plain line. Any other is one command, `bash -c …`.
  const parts = isPlain ? commands.map(({ words }) => words) : [['bash', '-c', call.argument ?? '']];
  const rules = rulesOf(context);
  for (const [decision, outcome] of Object.entries(DECISIONS)) {
    const found = parts.map((words) => rules.find((rule) => rule.decision === decision && fits(rule, words)));
    const rule = outcome === 'allow' && !found.every(Boolean) ? undefined : found.find(Boolean);
    if (rule) return { outcome, text: rule.text };
  }
  return undefined;
}

function fits({ pattern }: PrefixRule, [program = '', ...args]: readonly string[]): boolean {
  return [program, basename(program)].some((name) =>
    pattern.every((choices, index) => choices.includes([name, ...args][index])),
  );
}

function rulesOf(context: ProjectContext): PrefixRule[] {
  const { disk, environment } = context;
  return [...layersOf(context).folders.map((folder) => join(folder, '.codex')), homeFolder(environment)]
    .map((folder) => join(folder, 'rules'))
    .flatMap((folder) =>
      disk
        .list(folder)
        .filter((name) => name.endsWith('.rules'))
        .map((name) => join(folder, name)),
    )
    .flatMap((path) => rulesIn(disk.readText(path)?.text ?? ''));
}

function rulesIn(text: string): PrefixRule[] {
  const tokens = (text.match(TOKENS) ?? []).filter((token) => !token.startsWith('#'));
  return tokens.flatMap((token, start) => {
    if (token !== 'prefix_rule') return [];
    // With colons for its equals signs, a list of literal arguments is a table in YAML.
    const written = tokens
      .slice(start + 2, tokens.indexOf(')', start))
      .map((each) => (each === '=' ? ': ' : each));
    const { pattern, decision = 'allow' } = asFields(plainValue(yamlOf(`{${written.join('')}}`).root));
    const choices = asList(pattern).map((word) => [word].flat());
    return choices.length > 0
      ? { pattern: choices, decision, text: `prefix_rule(${JSON.stringify(pattern)})` }
      : [];
  });
}
