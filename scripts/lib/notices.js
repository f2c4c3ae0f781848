import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { grammarNotices, GRAMMARS_PACKAGE } from './grammars.js';
import { ISSUERS_PACKAGE } from './issuers.js';
import { ROOT } from './run.js';

/** The licences of the grammars and of the packages that went into the bundles, which must travel with them. */
export function thirdPartyNotices(metafiles) {
  const folders = new Set([GRAMMARS_PACKAGE, ISSUERS_PACKAGE, ...metafiles.flatMap(packagesIn)]);
  return [...[...folders].sort().map(noticeOf), ...grammarNotices()].join(`\n\n${'-'.repeat(80)}\n\n`);
}

/** The licences of one bundle's packages, for a bundle that is copied without the rest. */
export function noticesFor(metafile) {
  return [...new Set(packagesIn(metafile))].map(noticeOf).join('\n\n');
}

function packagesIn({ inputs }) {
  return Object.keys(inputs).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
}

function noticeOf(folder) {
  const read = (name) => readFileSync(join(ROOT, folder, name), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json'));
  const texts = readdirSync(join(ROOT, folder)).filter((file) => /^licen[cs]e/i.test(file));
  return [`${name} ${version} (${license})`, ...texts.map(read)].join('\n\n');
}
