import { runGemini, runShellCommand } from '../../support/gemini.js';

const TOOL = ['run_shell_command', '*', '', 'shell', 'replace|run_shell_command', '^run', 'Bash'];
const DIALECT = {
  events: {
    BeforeTool: TOOL,
    AfterTool: TOOL,
    SessionStart: ['startup', 'startup|resume'],
    BeforeAgent: [''],
    AfterAgent: ['any'],
  },
  extras: [
    { timeout: 60_000 },
    { name: 'named' },
    { async: true },
    { description: 'a' },
    { env: { A: 'a' } },
  ],
};
const SWITCHES = [
  { hooksConfig: { enabled: false } },
  { hooksConfig: { enabled: true } },
  { hooksConfig: { disabled: ['named'] } },
  { skills: { enabled: false } },
  { experimental: { enableAgents: false } },
  { tools: { core: ['run_shell_command'] } },
  { tools: { core: ['run_shell_command', 'activate_skill', 'invoke_agent'] } },
];

export function make(maker, { folders }) {
  const settings = () => ({ hooks: maker.table(DIALECT), ...maker.maybe(0.35, SWITCHES) });
  const layer = (folder) => ({
    // The user's file must stay plain JSON: the driver adds to it.
    [`${folder}/.gemini/settings.json`]: folder === '~' ? settings() : maker.json(settings()),
    ...maker.definition((name) => `${folder}/${maker.pick(['.agents', '.gemini'])}/skills/${name}/SKILL.md`),
  });
  return {
    files: Object.assign(
      maker.definition((name) => `~/.gemini/agents/${name}.md`),
      ...['~', ...folders].map(layer),
    ),
    etc: maker.chance(0.5) && {
      'gemini-cli/settings.json': settings(),
      'gemini-cli/system-defaults.json': settings(),
    },
  };
}

export async function run(sandbox, { cwd }) {
  const { requests } = await runGemini(sandbox, { cwd, script: [runShellCommand('true')], timeout: 280_000 });
  const { systemInstruction = '', tools = [] } = requests[0] ?? {};
  // The model may be told of what it has no tool to start.
  const lacks = (tool) => !JSON.stringify(tools).includes(`"name":"${tool}"`);
  return JSON.stringify(systemInstruction)
    .replace(/<name>(\w+)|- (\w+) ->/g, (mention, skill) =>
      lacks(skill ? 'activate_skill' : 'invoke_agent') ? '' : mention,
    )
    .replace(/<location>.*?</g, '');
}
