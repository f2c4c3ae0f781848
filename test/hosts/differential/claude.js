import shapes from '../../../src/hosts/claude/generated/shapes.json' with { type: 'json' };
import { runClaude } from '../../support/claude.js';
import { bash } from '../../support/model.js';
import { WRONG_VALUES } from './maker.js';

const TOOL = ['Bash', '*', '', 'Edit|Bash', 'Edit, Bash', '^Ba', '.*', 'bash', 'Bash(true)', '(Bash'];
const DIALECT = {
  events: {
    PreToolUse: TOOL,
    PostToolUse: TOOL,
    SessionStart: ['startup', 'startup|resume', 'Startup'],
    UserPromptSubmit: ['any'],
    Stop: [''],
  },
  extras: [
    { timeout: 30 },
    { timeout: 0 },
    { statusMessage: 'a' },
    { statusMessage: 1 },
    { once: true },
    { if: 'Bash' },
    { shell: 'bash' },
    { shell: 'zsh' },
    { shell: 'powershell' },
    { onFailure: 'block' },
    { rewakeMessage: 'a' },
  ],
};
const SWITCHES = [
  { disableAllHooks: true },
  { disableAllHooks: false },
  { disableAllHooks: false },
  { allowManagedHooksOnly: true },
  { env: { CLAUDE_CODE_SAFE_MODE: '1' } },
  { env: { CLAUDE_CODE_SIMPLE: 'true' } },
  { env: { CLAUDE_CODE_SAFE_MODE: '0' } },
  { enabledPlugins: { 'p0@skills-dir': false } },
  { enabledPlugins: { 'p1@skills-dir': true } },
  { permissions: { deny: ['Bash(rm', 5] } },
];
const POLICIES = [
  {},
  { allowManagedHooksOnly: true },
  { disableAllHooks: true },
  { disableAllHooks: false },
  { model: 4 },
  ...[true, ['hooks'], ['skills'], ['agents'], ['mcp']].map((locked) => ({
    strictPluginOnlyCustomization: locked,
  })),
];
/** A right value for one of these would change the session itself, or start a program. */
const ACTIVE = /Helper|Export|Refresh|Wrapper|^required|^force|^agent$|^sandbox$|Models?$|^model$/;

export function make(maker, { folders }) {
  const settings = () =>
    maker.json({
      hooks: maker.table(DIALECT),
      ...maker.maybe(0.15, SWITCHES),
      ...(maker.chance(0.3) && oddValue(maker, shapes.settings)),
    });
  const roots = ['~', ...folders].map((folder) => `${folder}/.claude`);
  const definitions = (root) => ({
    ...(maker.chance(0.7) && maker.definition((name) => `${root}/skills/${name}/SKILL.md`)),
    ...(maker.chance(0.7) && maker.definition((name) => `${root}/agents/${name}.md`)),
  });
  const plugin = (root, index) => {
    const [name, folder] = [`p${index}`, `${root}/skills/p${index}`];
    const extras = [
      () => oddValue(maker, shapes.validManifest),
      () => ({ dependencies: ['absent'] }),
      () => ({ defaultEnabled: false }),
      () => ({ hooks: [maker.table(DIALECT)] }),
      () => ({ hooks: maker.table(DIALECT) }),
    ];
    return {
      [`${folder}/.claude-plugin/plugin.json`]: maker.json({ name, ...maker.maybe(0.5, extras)?.() }),
      [`${folder}/hooks/hooks.json`]: maker.json({
        hooks: maker.table(DIALECT),
        modules: maker.maybe(0.1, ['./a.js', ['./a.js'], ['./a.js', './b.js']]),
      }),
    };
  };
  const policy = () => maker.json({ hooks: maker.table(DIALECT), ...maker.pick(POLICIES) });
  return {
    files: Object.assign(
      {},
      ...roots.map((root) => ({ [`${root}/settings.json`]: settings(), ...definitions(root) })),
      ...roots.slice(1).map((root) => ({ [`${root}/settings.local.json`]: settings() })),
      ...roots.map((root, index) => maker.chance(0.7) && plugin(root, index)),
    ),
    etc: maker.chance(0.25) && {
      'claude-code/managed-settings.json': policy(),
      ...(maker.chance(0.3) && { 'claude-code/managed-settings.d/a.json': policy() }),
      ...definitions('claude-code/.claude'),
    },
  };
}

/** Any value, at a place that the host knows. */
function oddValue(maker, { keys }) {
  const key = maker.pick(Object.keys(keys).filter((each) => !ACTIVE.test(each)));
  return {
    [key]: keys[key].keys && maker.chance(0.7) ? oddValue(maker, keys[key]) : maker.pick(WRONG_VALUES),
  };
}

/** Returns a text that names the skills and agents that the host has loaded. */
export async function run(sandbox, { cwd }) {
  const { init } = await runClaude(sandbox, { cwd, script: [bash('true')], timeout: 200_000 });
  return JSON.stringify([init?.skills, init?.agents]);
}
