import { execCommand, runCodex, trustInCodex } from '../../support/codex.js';

const TOOL = ['Bash', '*', '', 'Edit|Bash', '^Ba', '.*', 'bash', 'exec_command', '(?=B)Bash', '(?i)bash'];
const DIALECT = {
  events: {
    PreToolUse: TOOL,
    PostToolUse: TOOL,
    SessionStart: ['startup', 'Startup'],
    UserPromptSubmit: ['any'],
    PreModelRequest: [''],
    Stop: [''],
  },
  extras: [
    { timeout: 30 },
    { timeout: 30 },
    { timeout: 30.5 },
    { statusMessage: 'a' },
    { onFailure: 'block' },
    { onFailure: 'continue' },
    { onFailure: 'stop' },
    { onFailure: 'block', async: true },
    { additionalContextLimit: 100 },
    { commandWindows: 'a' },
  ],
};
const SWITCHES = [
  'features.hooks = false',
  'features.hooks = true',
  'features.codex_hooks = false',
  'allow_managed_hooks_only = true',
];

export function make(maker, { folders }) {
  const hooks = () =>
    maker.json({
      ...maker.maybe(0.1, [{ description: 'a' }, { $schema: 'a' }]),
      hooks: maker.table(DIALECT),
    });
  const config = (chance) =>
    `${maker.maybe(chance, SWITCHES) ?? ''}\n${maker.chance(0.5) ? toml(maker) : ''}`;
  const layer = (folder) => ({
    [`${folder}/.codex/hooks.json`]: hooks(),
    [`${folder}/.codex/config.toml`]: config(0.1),
    ...maker.definition((name) => `${folder}/${maker.pick(['.agents', '.codex'])}/skills/${name}/SKILL.md`),
  });
  return {
    files: Object.assign({}, ...['~', ...folders].map(layer)),
    etc: maker.chance(0.3) && {
      [`codex/${maker.pick(['requirements', 'config', 'managed_config'])}.toml`]: config(0.6),
      'codex/hooks.json': hooks(),
      ...maker.definition((name) => `codex/skills/${name}/SKILL.md`),
    },
  };
}

function toml(maker) {
  const event = maker.pick(Object.keys(DIALECT.events));
  return `[[hooks.${event}]]\n[[hooks.${event}.hooks]]\ntype = "command"\ncommand = "touch ~/ran/hook${maker.hooks++}"\n`;
}

export async function run(sandbox, { cwd }, maker) {
  await trustInCodex(sandbox, { cwd, approves: ({ isManaged }) => !isManaged && maker.chance(0.85) });
  const { requests } = await runCodex(sandbox, {
    cwd,
    trusted: false,
    script: [execCommand('true')],
    timeout: 200_000,
  });
  return JSON.stringify(requests[0] ?? '');
}
