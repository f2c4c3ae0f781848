import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { grammarNotices, GRAMMARS_PACKAGE } from './grammars.js';
import { ISSUERS_PACKAGE } from './issuers.js';
import { ROOT } from './run.js';

/** The licences of the grammars and of the packages that went into the bundles, which must travel with them. */
export function thirdPartyNotices(metafiles) {
  const inputs = metafiles.flatMap(({ inputs }) => Object.keys(inputs));
  const folders = new Set([
    GRAMMARS_PACKAGE,
    ISSUERS_PACKAGE,
    ...inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  ]);
  return [...[...folders].sort().map(noticeOf), ...grammarNotices()].join(`\n\n${'-'.repeat(80)}\n\n`);
}

function noticeOf(folder) {
  const read = (name) => readFileSync(join(ROOT, folder, name), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json'));
  const texts = readdirSync(join(ROOT, folder)).filter((file) => /^licen[cs]e/i.test(file));
  return [`${name} ${version} (${license})`, ...texts.map(read)].join('\n\n');
}
