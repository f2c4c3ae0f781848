import { setTimeout as sleep } from 'node:timers/promises';
import { trustInClaude } from '../../test/support/claude.js';
import { PipedSession } from '../../test/support/hooks.js';
import { executable, Sandbox } from '../../test/support/sandbox.js';

const TEST_MS = 1200;

const hook = (matcher, script, program = '') => ({
  matcher,
  hooks: [{ type: 'command', command: `${program}"$CLAUDE_PROJECT_DIR/.claude/hooks/${script}"` }],
});
const markdown = (fields, body) => `---\n${fields.join('\n')}\n---\n\n${body}\n`;

/** A small shop with some hooks, skills and agents that work, and some that fail as real ones do. */
export const SAMPLE_FILES = {
  'package.json': { name: 'shop', type: 'module', scripts: { test: 'node --test' } },
  'src/cart.js':
    "import { tax } from './tax.js';\n\nexport const total = (prices) => tax(prices.reduce((a, b) => a + b, 0));\n",
  'src/tax.js': 'export const tax = (amount) => Math.round(amount * 120) / 100;\n',
  'test/cart.test.js':
    "import assert from 'node:assert';\nimport { total } from '../src/cart.js';\n\nassert.equal(total([1, 2]), 3.6);\n",
  '.claude/settings.json': {
    permissions: { allow: ['Bash(npm test:*)'], deny: ['Bash(git push:*)'] },
    hooks: { PreToolUse: [hook('Bash', 'guard.sh', 'sh ')], PostToolUse: [hook('Edit|Write', 'format.sh')] },
  },
  '.claude/hooks/guard.sh': executable(
    "#!/bin/sh\nif grep -q 'rm -rf /'; then\n  echo 'Not that.' >&2\n  exit 2\nfi\n",
  ),
  '.claude/hooks/format.sh': '#!/bin/sh\n# This file has no run bit.\nexit 0\n',
  '.claude/skills/release/SKILL.md': markdown(
    ['name: release', 'description: Cuts a release.', 'metadata:', '  version: 1.2.0'],
    'Run the tests, then tag.',
  ),
  '.claude/skills/review/SKILL.md': `\n${markdown(['name: review', 'description: Reviews the current change.'], 'The blank line at the top hides the frontmatter.')}`,
  '.claude/agents/reviewer.md': markdown(
    ['name: reviewer', 'description: Checks a change for mistakes.', 'tools: Read, Grep, Glob'],
    'Be brief.',
  ),
  '~/.claude/skills/standup/SKILL.md': markdown(
    ['name: standup', "description: Sums up yesterday's commits."],
    'Read the git log.',
  ),
};

/** The sample project, with Tackle installed and a session piped through its hooks. */
export async function makeSample() {
  const sample = new Sandbox(SAMPLE_FILES, { name: 'shop' });
  trustInClaude(sample);
  const { code, stderr } = await sample.tackle('install');
  if (code !== 0) throw new Error(stderr);
  await addTasks(sample);
  await pipeSession(sample);
  return sample;
}

async function addTasks(sample) {
  const task = async (...args) =>
    JSON.parse((await sample.tackle('task', ...args, '--format', 'json')).stdout).id;
  const story = await task('add', 'Checkout', '--type', 'story');
  const tax = await task('add', 'Fix the tax rate', '--type', 'bug', '--priority', 'high', '--story', story);
  await task('add', 'Add discount codes', '--story', story, '--blocked-by', tax);
  await task('add', 'Write the release notes', '--type', 'chore', '--priority', 'low');
  await task('start', tax);
}

async function pipeSession(sample) {
  const session = new PipedSession(sample);
  const file = (name) => ({ file_path: sample.path(name) });
  const reviewer = { agent_id: 'a1', agent_type: 'reviewer' };
  const testing = async () => sleep(TEST_MS, await session.start('Bash', { command: 'npm test' }));
  await session.fire('SessionStart', { source: 'startup' });
  await session.call('Grep', { pattern: 'total', path: 'src' }, 14);
  await session.call('Read', file('src/cart.js'), 6);
  await session.call('Read', file('test/cart.test.js'), 4);
  await session.call('Edit', file('src/cart.js'), 9);
  await (await testing()).fail(TEST_MS);
  await session.call('Write', file('src/tax.js'), 5);
  await (await testing()).succeed(TEST_MS);
  const delegatedAt = Date.now();
  const agent = await session.start('Agent', {
    description: 'Review the cart change',
    subagent_type: 'reviewer',
  });
  await session.call('Read', file('src/tax.js'), 3, reviewer);
  await session.call('Glob', { pattern: 'test/**/*.js' }, 11, reviewer);
  await agent.succeed(Date.now() - delegatedAt);
  await session.call('Bash', { command: 'git add src/cart.js src/tax.js && git commit -m "Add tax"' }, 95);
  await (await session.start('Bash', { command: 'git push origin main' })).deny();
  await session.fire('Stop');
}
