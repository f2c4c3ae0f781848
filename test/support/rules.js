// Checks rules on files in which ⟦ and ⟧ mark the ranges that must be reported.
import assert from 'node:assert/strict';
import { tmpdir } from 'node:os';
import { Disk } from '../../src/platform/disk.ts';
import { applyEdits } from '../../src/platform/text.ts';
import { applyChanges } from '../../src/platform/apply-changes.ts';
import { scan } from '../../src/analysis/inventory/scan.ts';
import { checkFile } from '../../src/analysis/rules/check.ts';
import { positionOf } from '../../src/analysis/rules/rule.ts';
import { executable, Sandbox } from './sandbox.js';

const plain = (content) => content[executable.mark] ?? content;

function unmarked(content) {
  if (content[executable.mark]) return executable(unmarked(plain(content)));
  return typeof content === 'string' ? content.replace(/[⟦⟧]/g, '') : content;
}

export function findingsIn(sandbox) {
  const inventory = scan({ project: sandbox.project, environment: sandbox.environment, disk: new Disk() });
  return inventory.files.flatMap((file) => checkFile(file, inventory));
}

/** Asserts that `rule` reports the marked ranges and no others. Returns the sandbox and those findings. */
export function checkMarked(rule, files) {
  const sandbox = new Sandbox(
    Object.fromEntries(Object.entries(files).map(([name, content]) => [name, unmarked(content)])),
  );
  const findings = findingsIn(sandbox).filter((finding) => finding.rule === rule);
  const positions = findings.map(positionOf);
  for (const { source } of positions) {
    assert.ok(
      Object.keys(files).some(
        (name) => sandbox.path(name) === source.path && typeof plain(files[name]) === 'string',
      ),
      findings[0].message,
    );
  }
  const contents = Object.entries(files).map(([name, content]) => [name, plain(content)]);
  for (const [name, content] of contents.filter(([, content]) => typeof content === 'string')) {
    const marks = positions
      .filter(({ source }) => source.path === sandbox.path(name))
      .flatMap(({ span }) => [
        { start: span.end, end: span.end, text: '⟧' },
        { start: span.start, end: span.start, text: '⟦' },
      ]);
    const expected = content.replace(/^\ufeff/, '');
    assert.equal(applyEdits(unmarked(expected), marks), expected);
  }
  return { sandbox, findings };
}

/** Every sandbox lies in the temp folder. */
export const applyFix = ({ changes }) => applyChanges({ project: tmpdir() }, changes);
