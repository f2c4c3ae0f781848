// Makes up a configuration, lets the real host run it, and holds what happened against the rows of `tackle status`.
import { readdirSync, readFileSync } from 'node:fs';
import { healthIn } from '../../support/inventory.js';
import { Sandbox } from '../../support/sandbox.js';
import { canLayOverEtc, withEtc } from '../../support/system.js';
import * as claude from './claude.js';
import * as codex from './codex.js';
import * as gemini from './gemini.js';
import { Maker } from './maker.js';

const HOSTS = { claude, codex, gemini };

export async function compare(host, seed) {
  const maker = new Maker(`${host} ${seed}`);
  const sandbox = new Sandbox({ '~/ran/.keep': '' });
  const layout = maker.layout(sandbox);
  const { files, etc } = HOSTS[host].make(maker, layout);
  sandbox.write(files);
  if (etc && canLayOverEtc) withEtc(sandbox, etc);
  const loaded = await HOSTS[host].run(sandbox, layout, maker);
  const ran = readdirSync(sandbox.path('~/ran')).filter((name) => name !== '.keep');
  const used = new Set([...ran, ...maker.names.filter((name) => loaded.includes(name))]);

  const rows = healthIn(sandbox, layout.cwd).rows.filter(({ hosts }) => hosts.includes(host));
  const names = [...Array.from({ length: maker.hooks }, (_, index) => `hook${index}`), ...maker.names];
  const byName = new Map(rows.map((row) => [row.kind === 'hook' ? traceOf(row) : row.name, row]));
  const disagreements = names.flatMap((name) => {
    const { state = 'without a row', remarks = [], location } = byName.get(name) ?? {};
    if (used.has(name) === ['healthy', 'suspect'].includes(state)) return [];
    const where = location ? ` (${location.file.replace(sandbox.root, '')}:${location.line})` : '';
    return `${name}${where} is ${state}, but the host ${used.has(name) ? 'used it' : 'did not use it'}. ${remarks[0]?.message ?? ''}`;
  });
  const configurations = Object.keys({ ...files, ...etc }).filter((name) => !name.endsWith('.md'));
  return {
    disagreements,
    files: { ...files, ...etc },
    counts: {
      files: configurations.length,
      hooks: maker.hooks,
      ran: ran.length,
      definitions: maker.names.length,
    },
  };
}

function traceOf({ location }) {
  return /hook\d+/.exec(readFileSync(location.file, 'utf8').split('\n')[location.line - 1])?.[0];
}
