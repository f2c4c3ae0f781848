// Checks rules on files in which ⟦ and ⟧ mark the ranges that must be reported.
import assert from 'node:assert/strict';
import { chmodSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Disk } from '../../src/base/disk.ts';
import { encodeLike } from '../../src/base/text-file.ts';
import { applyEdits } from '../../src/base/text.ts';
import { scan } from '../../src/inventory/scan.ts';
import { checkFile } from '../../src/rules/check.ts';
import { Sandbox } from './sandbox.js';

const unmarked = (content) => (typeof content === 'string' ? content.replace(/[⟦⟧]/g, '') : content);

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
  for (const { file } of findings) {
    assert.ok(
      Object.keys(files).some(
        (name) => sandbox.path(name) === file.source.path && typeof files[name] === 'string',
      ),
      findings[0].message,
    );
  }
  for (const [name, content] of Object.entries(files).filter(([, content]) => typeof content === 'string')) {
    const marks = findings
      .filter(({ file }) => file.source.path === sandbox.path(name))
      .flatMap(({ span }) => [
        { start: span.end, end: span.end, text: '⟧' },
        { start: span.start, end: span.start, text: '⟦' },
      ]);
    const expected = content.replace(/^\ufeff/, '');
    assert.equal(applyEdits(unmarked(expected), marks), expected);
  }
  return { sandbox, findings };
}

export function applyFix({ changes }) {
  for (const change of changes) {
    if (change.kind === 'edit') {
      const file = new Disk().readText(change.path);
      writeFileSync(change.path, encodeLike(file, applyEdits(file.text, change.edits)));
    } else if (change.kind === 'create') {
      mkdirSync(dirname(change.path), { recursive: true });
      writeFileSync(change.path, change.text, { flag: 'wx' });
    } else if (change.kind === 'move') {
      mkdirSync(dirname(change.to), { recursive: true });
      renameSync(change.path, change.to);
    } else chmodSync(change.path, 0o755);
  }
}
