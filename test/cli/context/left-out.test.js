import assert from 'node:assert/strict';
import { rmSync, symlinkSync, truncateSync } from 'node:fs';
import { AWS_KEY, GITHUB_TOKEN, PRIVATE_KEY } from '../../unit/packs/context/made-up-secrets.js';
import { Sandbox } from '../../support/sandbox.js';
import { committed, json, SHOP } from './shop.js';

const MEGABYTE = 1024 * 1024;
const LINE = `// ${'.'.repeat(60)}\n`;
const filler = (megabytes) => LINE.repeat((megabytes * MEGABYTE) / LINE.length);
const linesIn = (text) => text.split('\n').length;
const files = (leftOut) => Object.fromEntries(leftOut.map(({ reason, files }) => [reason, files]));
const USE = (from) => `import { formatMoney } from '${from}';\nexport const show = () => formatMoney(1);\n`;

async function audited(sandbox) {
  const { stdout } = await sandbox.tackle('audit', '--kind', 'secret', '--format', 'json');
  const { findings, ...gaps } = JSON.parse(stdout);
  return { places: findings.map(({ file, line }) => `${file}:${line}`), ...gaps };
}

describe('a tracked file that is not on disk', () => {
  const FILES = { ...SHOP, 'gone.env': 'DB_PASSWORD=Xy7kq2Lm9z\n', 'ops/deep/a.env': 'A=1\n' };

  it('is named by the audit once it is deleted, alone or with its folder', async () => {
    const sandbox = committed(FILES);
    for (const path of ['gone.env', 'ops']) rmSync(sandbox.path(path), { recursive: true });
    assert.deepEqual(files((await audited(sandbox)).leftOut), { missing: ['gone.env', 'ops/deep/a.env'] });
    assert.match(
      (await sandbox.tackle('audit')).stdout,
      /^Left out: gone\.env and 1 more \(tracked, but not on disk\)\.$/m,
    );
  });

  it('is named by the audit of a sparse checkout', async () => {
    const sandbox = committed(FILES);
    sandbox.git('sparse-checkout', 'set', '--no-cone', '/*', '!/gone.env', '!/ops/');
    assert.deepEqual(files((await audited(sandbox)).leftOut), { missing: ['gone.env', 'ops/deep/a.env'] });
  });
});

describe('vendor folders and large files', () => {
  let sandbox;
  before(() => {
    sandbox = committed({
      ...SHOP,
      'src/vendor/portal.js': `${USE('../money.js')}const key = '${AWS_KEY}';\n`,
      'src/large.js': `${filler(5)}${USE('./money.js')}const token = '${GITHUB_TOKEN}';\n`,
      'node_modules/kept/index.js': `formatMoney('${GITHUB_TOKEN}');\n`,
      'dist/app.js': 'formatMoney(1);\n',
      'yarn.lock': `resolved "https://${GITHUB_TOKEN}@github.com/a/b"\n`,
      'logo.png': Buffer.from([0x89, 0, 1]),
    });
    sandbox.write({ 'node_modules/untracked/index.js': `'${GITHUB_TOKEN}';\n` });
    symlinkSync('README.md', sandbox.path('link.md'));
  });
  const afterFiller = linesIn(filler(5));

  it('are audited for secrets, with all else that git tracks', async () => {
    const { places, leftOut, secretsOnly } = await audited(sandbox);
    assert.deepEqual(places, [
      'node_modules/kept/index.js:1',
      `src/large.js:${afterFiller + 2}`,
      'src/vendor/portal.js:3',
      'yarn.lock:1',
    ]);
    assert.deepEqual(files(leftOut), { link: ['link.md'], binary: ['logo.png'] });
    assert.deepEqual(Object.keys(files(secretsOnly)), ['too-large', 'vendored', 'generated', 'installed']);
    assert.match(
      (await sandbox.tackle('audit')).stdout,
      /^Left out: link\.md \(a link\); logo\.png \(binary\)\.$/m,
    );
  });

  it('are searched for callers', async () => {
    const { symbols, leftOut } = await json(sandbox, 'callers', 'formatMoney');
    assert.deepEqual(
      symbols[0].callers
        .filter(({ symbol }) => symbol === 'show')
        .map(({ file, line, linked }) => [file, line, linked])
        .sort(),
      [
        ['src/large.js', afterFiller + 1, true],
        ['src/vendor/portal.js', 2, true],
      ],
    );
    assert.deepEqual(files(leftOut), {
      generated: ['dist/app.js'],
      installed: ['node_modules/kept/index.js'],
    });
    const { stdout } = await sandbox.tackle('callers', 'formatMoney');
    assert.match(stdout, /^Left out: dist\/app\.js \(generated or minified\)/m);
  });

  it('are named by the commands that leave them out, from the cache too', async () => {
    for (const args of [['search', 'money'], ['pack'], ['structure']]) {
      const leftOut = files((await json(sandbox, ...args)).leftOut);
      assert.deepEqual(
        [leftOut['too-large'], leftOut.vendored],
        [['src/large.js'], ['src/vendor/portal.js']],
      );
      const { stdout, stderr } = await sandbox.tackle(...args);
      assert.match(
        stdout + stderr,
        /Left out: src\/large\.js \(too large\); src\/vendor\/portal\.js \(in a vendor/,
      );
    }
    assert.deepEqual((await json(sandbox, 'pack', 'jobs')).leftOut, []);
  });

  it('count among the uncommitted changes', async () => {
    const changed = committed({ ...SHOP, 'vendor/a.js': 'export function a() {}\n', 'b.js': 'a();\n' });
    changed.write({ 'vendor/a.js': 'export function a(x) {}\n' });
    changed.edit('src/money.js', (text) => text + filler(2));
    const { symbols } = await json(changed, 'callers');
    assert.deepEqual(
      symbols.map(({ symbol, change, callers }) => [symbol, change, callers.length]),
      [['a', 'signature', 1]],
    );
  });

  it('show each secret once and on its line, wherever a read ends and however they are saved', async () => {
    const head = filler(1).slice(3 * LINE.length);
    const text = `${head}${'.'.repeat(120)}\n${PRIVATE_KEY.trim()}\n${filler(1)}${AWS_KEY}\n`;
    const large = new Sandbox({
      'crlf.sql': text.replaceAll('\n', '\r\n'),
      'lf.sql': text,
      'one-line.sql': `${'. '.repeat(MEGABYTE / 2 - 5)}${AWS_KEY}${' .'.repeat(MEGABYTE)}`,
      'utf16.sql': Buffer.from(`\ufeff${text}`, 'utf16le'),
      'vendor/huge.sql': filler(1),
    });
    truncateSync(large.path('vendor/huge.sql'), 1025 * MEGABYTE);
    const both = (file) => [`${file}:${linesIn(head) + 1}`, `${file}:${linesIn(text) - 1}`];
    const { places, leftOut } = await audited(large);
    assert.deepEqual(places, [
      ...both('crlf.sql'),
      ...both('lf.sql'),
      'one-line.sql:1',
      ...both('utf16.sql'),
    ]);
    assert.deepEqual(leftOut, [{ reason: 'too-large', count: 1, files: ['vendor/huge.sql'] }]);
  });
});
