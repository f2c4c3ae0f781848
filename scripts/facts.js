// Asks the real hosts, and rewrites the facts in src/hosts/<host>/generated/. `npm run facts -- codex payloads` narrows it.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { installPackages } from './lib/packages.js';
import { ROOT } from './lib/run.js';

/** Each is a module in scripts/facts/. It exports, under each host's id, a function that finds the facts out. */
const KINDS = ['events', 'tools', 'answers', 'shapes', 'payloads', 'mods'];
const PACKAGES = {
  claude: '@anthropic-ai/claude-code',
  codex: '@openai/codex',
  gemini: '@google/gemini-cli',
  copilot: '@github/copilot',
};

const chosen = (names) => {
  const named = names.filter((name) => process.argv.includes(name));
  return named.length > 0 ? named : names;
};

installPackages('test/hosts');
for (const kind of chosen(KINDS)) {
  const askers = await import(`./facts/${kind}.js`);
  for (const host of chosen(Object.keys(PACKAGES)).filter((id) => id in askers)) {
    const { version } = JSON.parse(
      readFileSync(join(ROOT, 'test/hosts/node_modules', PACKAGES[host], 'package.json'), 'utf8'),
    );
    const facts = JSON.stringify({ version, ...(await askers[host]()) });
    const filepath = join(ROOT, 'src/hosts', host, 'generated', `${kind}.json`);
    mkdirSync(join(filepath, '..'), { recursive: true });
    writeFileSync(filepath, await format(facts, { ...(await resolveConfig(filepath)), filepath }));
    console.log(`Wrote the ${kind} of ${host} ${version}.`);
  }
}
