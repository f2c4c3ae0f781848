import fc from 'fast-check';
import assert from 'node:assert/strict';
import { matchPrompt } from '../../../../src/packs/tasks/matching/match.ts';
import { evaluate, TARGETS, tasksOf } from '../../../data/prompts/evaluate.js';
import { holds } from '../../../support/properties.js';

const LOGIN = 'Fix the login bug';
const DARK = 'Add dark mode';
const EXPORT = 'Export invoices to CSV';

const suggested = (prompt, titles) => matchPrompt(prompt, tasksOf(titles))?.title;

const MATCHES = {
  'word order': [['csv export for the invoices', EXPORT]],
  'word forms': [
    ['logins are buggy, fixing needed', LOGIN],
    ["logins don't work", LOGIN],
    ['the uploader needs validation', 'Validate uploads'],
  ],
  typos: [
    ['fix the lgoin bug', LOGIN],
    ['implemnet drak mode', DARK],
    ['exprot invoces to csv', EXPORT],
  ],
  'joined, split and clipped words': [
    ['add darkmode', DARK],
    ['add a side bar', 'Add a sidebar'],
    ['refresh the auth token', 'Refresh authentication tokens'],
  ],
  'a verb of like meaning': [['get rid of the old importer', 'Remove the old importer']],
  'a second verb in the title': [
    ['fix the build', 'Fix the build'],
    ['please update the docs', 'Update the docs'],
    ['fix the crash on delete', 'Crash on delete'],
  ],
  'details after the request': [["don't forget to add dark mode with tests, then open a PR", DARK]],
  'other languages, with or without accents': [
    ['bitte die menues uebersetzen', 'Menüs übersetzen'],
    ['anade busqueda de facturas', 'Añadir la búsqueda de facturas'],
    ["repare l'ecran des reglages", "Réparer l'écran de réglages"],
    ['исправь отправку отчетов', 'Исправить отправку отчёта'],
    ['arama sonuclarini sirala', 'Arama sonuçlarını sırala'],
    ['請求書の印刷を実装して', '請求書印刷を追加する'],
    ['帮我修一下发票的打印', '修复发票打印'],
    ['검색 필터를 추가해줘', '검색 필터 추가'],
  ],
  'a request at either end of a long paste': [
    [`add dark mode\n${'lorem ipsum\n'.repeat(100_000)}`, DARK],
    [`${'lorem ipsum\n'.repeat(100_000)}add dark mode`, DARK],
  ],
};

const NEAR_MISSES = {
  'one shared word': [
    ['fix the typo in README', LOGIN],
    ['add a debug mode please', DARK],
    ['login', LOGIN],
  ],
  'a word that only looks alike': [
    ['fix the logic bug', LOGIN],
    ['fix the logs', LOGIN],
    ['add a dark model', DARK],
  ],
  'another subject': [
    ['export receipts to CSV', EXPORT],
    ['fix the login button', LOGIN],
    ['add a share button', 'Add a delete button'],
  ],
  'an opposite verb': [
    ['remove dark mode', DARK],
    ['remvoe dark mode', DARK],
    ['add the old importer', 'Remove the old importer'],
    ['remove the delete button', 'Add a delete button'],
    ['lower the upload limit', 'Raise the upload limit'],
    ['検索フィルターを削除して', '検索フィルターを追加'],
  ],
  'another number': [
    ['upgrade the base image to node 20', 'Upgrade the base image to Node 22'],
    ['require TLS 1.2', 'Require TLS 1.3'],
  ],
  'a question, a refusal or other work on the subject': [
    ['how does dark mode work?', DARK],
    ["don't add dark mode yet", DARK],
    ['write tests for dark mode', DARK],
  ],
  'a paste that holds the words': [
    ['add one row to the dark table of prices, sizes, weights and colours, sorted by mode', DARK],
    ['TypeError: x is null\n    at add (dark/mode.js:1:2)', DARK],
    ['```\nadd(dark, mode)\n```', DARK],
  ],
};

describe('matchPrompt', () => {
  for (const [behaviour, cases] of Object.entries(MATCHES)) {
    it(`survives ${behaviour}`, () => {
      for (const [prompt, title] of cases)
        assert.equal(suggested(prompt, [title]), title, prompt.slice(0, 80));
    });
  }
  for (const [behaviour, cases] of Object.entries(NEAR_MISSES)) {
    it(`is not fooled by ${behaviour}`, () => {
      for (const [prompt, title] of cases) assert.equal(suggested(prompt, [title]), undefined, prompt);
    });
  }

  it('prefers an id, in any case, to a title', () =>
    assert.equal(suggested('add dark mode after (T-0K9XQ).', [LOGIN, DARK]), LOGIN));

  it('takes no part of a longer word for an id', () =>
    assert.equal(suggested('see commit-0k9xq and t-0k9xq2', [LOGIN]), undefined));

  it('chooses neither of two that fit equally well', () => {
    assert.equal(suggested('export invoices', [EXPORT, 'Export invoices to PDF']), undefined);
    assert.equal(suggested('t-0k9xq or t-1k9xq?', [LOGIN, DARK]), undefined);
  });

  it('chooses the first of two with the same title', () => {
    const tasks = tasksOf([DARK, DARK]);
    assert.equal(matchPrompt('add dark mode', tasks), tasks[0]);
  });

  it('prefers the title that is named in full', () =>
    assert.equal(suggested('export invoices', [EXPORT, 'Export invoices']), 'Export invoices'));

  it('finds an id after any text, among any titles', () => {
    const text = fc.string({ unit: 'binary' });
    holds(text, fc.array(text, { minLength: 1 }), (prompt, titles) => {
      assert.equal(suggested(`${prompt} t-0k9xq`, titles), titles[0]);
    });
  });

  it('does not depend on the order of the tasks', () => {
    const words = ['add', 'remove', 'fix', 'dark', 'mode', 'login', 'export', '19', '登录', ',', '(', '1.2'];
    const phrase = fc.array(fc.constantFrom(...words), { maxLength: 5 }).map((chosen) => chosen.join(' '));
    holds(phrase, fc.array(phrase), (prompt, titles) => {
      assert.equal(suggested(prompt, titles.toReversed()), suggested(prompt, titles));
    });
  });

  it('meets its targets on the held-out prompts', () => {
    const { precision, recall } = evaluate('held-out');
    assert.ok(precision >= TARGETS.precision, `precision is ${precision}`);
    assert.ok(recall >= TARGETS.recall, `recall is ${recall}`);
  });
});
