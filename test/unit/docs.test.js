import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { REPOSITORY } from '../support/sandbox.js';

const read = (path) => readFileSync(join(REPOSITORY, path), 'utf8');
const filesIn = (folder, pattern) =>
  readdirSync(join(REPOSITORY, folder), { recursive: true })
    .filter((path) => pattern.test(path))
    .map((path) => join(folder, path));
const withoutCodeBlocks = (page) => read(page).replace(/^ *```[^]*?^ *```/gm, '');

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page) =>
  (withoutCodeBlocks(page).match(/(?<=^#+ ).+/gm) ?? []).map((heading) =>
    heading
      .trim()
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

function isDead({ path, anchor }) {
  if (!existsSync(join(REPOSITORY, path))) return true;
  return anchor !== undefined && !anchorsOf(path).includes(anchor);
}

const pages = ['README.md', ...filesIn('docs', /\.md$/)];
const links = pages.flatMap((from) =>
  [...withoutCodeBlocks(from).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(
    ([, target, anchor]) => ({ from, path: target ? join(dirname(from), target) : from, anchor }),
  ),
);

describe('the manual', () => {
  it('has no dead link, anchor or picture', () => assert.deepEqual(links.filter(isDead), []));

  it('has no page or picture that nothing leads to', () => {
    const isLinked = (file) => links.some(({ from, path }) => path === file && from !== file);
    assert.deepEqual(
      filesIn('docs', /\.\w+$/).filter((file) => !isLinked(file)),
      [],
    );
  });

  it('has each page that the source names', () => {
    const mentions = [...filesIn('src', /\.tsx?$/), ...filesIn('scripts', /\.js$/)].flatMap((from) =>
      [...read(from).matchAll(/(?<![\w/-])(docs\/[\w/-]*(?:\.md)?)(?:#([\w-]+))?/g)].map(
        ([, path, anchor]) => ({ from, path, anchor }),
      ),
    );
    assert.notEqual(mentions.length, 0);
    assert.deepEqual(mentions.filter(isDead), []);
  });
});
