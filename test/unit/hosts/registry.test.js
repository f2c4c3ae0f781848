import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { buildSync } from 'esbuild';
import { hostFiles } from '../../../scripts/lib/host-files.js';
import { adapterFor } from '../../../src/hosts/adapters.ts';
import { HOST_TITLES } from '../../../src/hosts/registry.ts';
import { REPOSITORY } from '../../support/sandbox.js';

const SOURCE = join(REPOSITORY, 'src');

describe('the registry of hosts', () => {
  it('has been followed by `npm run hosts`', async () => {
    for await (const [path, text] of hostFiles()) assert.equal(readFileSync(path, 'utf8'), text, path);
  });

  it('leaves no code outside src/hosts to name a host', () => {
    const name = new RegExp([...Object.keys(HOST_TITLES), 'DEFAULT_HOST'].join('|'), 'i');
    const naming = readdirSync(SOURCE, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => relative(SOURCE, join(parentPath, name)).replaceAll(sep, '/'))
      .filter((path) => !path.startsWith('hosts/') && name.test(readFileSync(join(SOURCE, path), 'utf8')));
    // That is a record of what past releases wired.
    assert.deepEqual(naming, ['setup/components/template-history.json']);
  });

  for (const [file, maxBytes] of [
    ['adapters.ts', 4000],
    ['generated/profiles.ts', 7000],
  ])
    it(`keeps ${file}, which hooks load, under ${maxBytes} bytes for each host`, () => {
      const entryPoints = [join(SOURCE, 'hosts', file)];
      const [{ contents }] = buildSync({
        entryPoints,
        bundle: true,
        minify: true,
        platform: 'node',
        write: false,
      }).outputFiles;
      assert.ok(contents.length < maxBytes * Object.keys(HOST_TITLES).length, `${contents.length} bytes`);
    });

  it("gives an unknown program's event to no adapter", () => {
    const event = { session_id: 's', hook_event_name: 'Stop', cwd: '/shop' };
    assert.equal(adapterFor({ ...event, transcript_path: '/home/dev/.other/s.log' }), undefined);
    assert.equal(adapterFor({ ...event, conversation_id: 'c' }), undefined);
  });

  it('takes a payload that is written by hand for the default host, unless the command names another', () => {
    const event = { session_id: 's', hook_event_name: 'Stop', cwd: '/shop' };
    assert.equal(adapterFor(event).provider, 'claude');
    assert.equal(adapterFor(event, 'codex').provider, 'codex');
  });
});
