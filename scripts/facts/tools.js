// The names of the built-in tools as hooks see them, and the other names that stand for them.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { claudeCommand, runClaude } from '../../test/support/claude.js';
import { applyPatch, execCommand, runCodex } from '../../test/support/codex.js';
import { runGemini } from '../../test/support/gemini.js';
import { call } from '../../test/support/model.js';
import { Sandbox } from '../../test/support/sandbox.js';
import { ROOT } from '../lib/run.js';
import { command, exportedByGemini, sorted } from './support.js';

/** Names to ask about, besides those that the host offers or declares: of tools that need a server or a platform, and old ones. */
const CONDITIONAL = ['LSP', 'ListMcpResourcesTool', 'PowerShell', 'ReadMcpResourceTool', 'ToolSearch'];
const OLD =
  'AgentOutputTool BashOutput BashOutputTool KillBash KillShell LS MultiEdit NotebookRead SlashCommand Task TaskOutput TodoRead'.split(
    ' ',
  );

export async function claude() {
  const offered = await offeredByClaude([]);
  const types = readFileSync(
    join(ROOT, 'test/hosts/node_modules/@anthropic-ai/claude-code/sdk-tools.d.ts'),
    'utf8',
  );
  const declared = Array.from(types.matchAll(/^export interface (\w+)Input\b/gm), ([, name]) => name).filter(
    (name) => !CONDITIONAL.includes(`${name}Tool`),
  );
  const formerNames = {};
  const others = [];
  for (const name of sorted([...declared, ...CONDITIONAL, ...OLD]).filter(
    (each) => !offered.includes(each),
  )) {
    const { stdout } = await claudeCommand(denying([name]), ['doctor']);
    if (stdout.includes('matches no known tool')) continue;
    // To deny a former name takes today's tool away.
    const left = await offeredByClaude([name]);
    const [current] = offered.filter((tool) => !left.includes(tool));
    if (current) formerNames[name] = current;
    else others.push(name);
  }
  const retired = others.filter((name) => OLD.includes(name));
  return {
    names: sorted([...offered, ...others]).filter((name) => !retired.includes(name)),
    formerNames,
    retired,
  };
}

const denying = (deny) => new Sandbox({ '.claude/settings.json': { permissions: { deny } } });

async function offeredByClaude(deny) {
  const options = { args: ['--json-schema', '{"type":"object"}'], env: { ENABLE_TOOL_SEARCH: 'false' } };
  const { requests } = await runClaude(denying(deny), options);
  return requests[0].tools.map(({ name }) => name);
}

/** Hooks have names of their own for its tools, so each tool is called. */
export async function codex() {
  const sandbox = new Sandbox({
    '.codex/hooks.json': {
      hooks: { PreToolUse: [{ hooks: [command('cat > "$(mktemp "$HOME/sent/XXXXXX")"')] }] },
    },
    '~/sent/.keep': '',
    '~/.codex/config.toml': '[tools.update_plan]\nenabled = true\n',
  });
  const { requests } = await runCodex(sandbox);
  const functions = requests[0].tools
    .filter(({ type }) => type === 'function')
    .map(({ name }) => call(name, {}));
  const spawn = { tools: [{ name: 'spawn_agent', namespace: 'multi_agent_v1', input: {} }] };
  await runCodex(sandbox, {
    script: [execCommand('true'), applyPatch('*** Add File: a', '+a'), spawn, ...functions],
  });
  const sent = readdirSync(sandbox.path('~/sent')).filter((name) => name !== '.keep');
  return { names: sorted(sent.map((name) => sandbox.readJson(`~/sent/${name}`).tool_name)) };
}

export async function gemini() {
  const { requests } = await runGemini(new Sandbox(), { timeout: 180_000 });
  const offered = requests[0].tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations);
  const listable = await exportedByGemini('ALL_BUILTIN_TOOL_NAMES');
  return {
    names: sorted([...listable, ...offered.map(({ name }) => name)]),
    listable: sorted(listable),
    formerNames: await exportedByGemini('TOOL_LEGACY_ALIASES'),
  };
}
