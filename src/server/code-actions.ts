import { extname } from 'node:path';
import { CodeActionKind, type CodeAction, type Range, type WorkspaceEdit } from 'vscode-languageserver';
import type { Disk } from '../base/disk';
import { isReadOnly } from '../base/read-only';
import type { Edit } from '../base/text';
import { agreed } from '../check/agreed';
import { applyFix } from '../check/apply-fix';
import { reportOf, type Report } from '../check/report';
import { readingsOf } from '../inventory/definitions';
import { checkFile } from '../rules/check';
import type { FileChange, Fix } from '../rules/rule';
import { diagnosticOf } from './diagnostics';
import { rangeOf, touches, uriOf } from './positions';
import type { OpenFile, Workspace } from './workspace';

export const APPLY_ON_DISK = 'tackle.server.applyOnDisk';

type DocumentChange = NonNullable<WorkspaceEdit['documentChanges']>[number];

export function codeActionsAt(open: OpenFile, range: Range): CodeAction[] {
  return fixesAt(open, range).map(({ finding, fix }) => ({
    title: fix.title,
    kind: CodeActionKind.QuickFix,
    isPreferred: !fix.needsReview,
    diagnostics: [diagnosticOf(finding)],
    ...(fix.changes.some(needsDisk)
      ? {
          command: {
            title: fix.title,
            command: APPLY_ON_DISK,
            arguments: [open.document.uri, range, fix.title],
          },
        }
      : {
          edit: {
            documentChanges: fix.changes.flatMap((change) => documentChangesOf(change, open.inventory.disk)),
          },
        }),
  }));
}

/** The fix is worked out anew, so that it fits the files as they are by now. */
export function applyOnDisk(workspace: Workspace, args: unknown[] = []): void {
  const [uri, range, title] = args as [string, Range, string];
  workspace.refresh();
  workspace.with({ uri }, (open) => {
    const chosen = fixesAt(open, range).find(({ fix }) => fix.title === title);
    // The user's own hooks run scripts in their home folder. A project's may not lead a fix out of it.
    if (chosen) applyFix({ ...open.context, mayLeave: open.file.place.scope === 'user' }, chosen.fix);
  });
  workspace.refresh();
}

function fixesAt(
  { document, file, inventory }: OpenFile,
  { start, end }: Range,
): { finding: Report; fix: Fix }[] {
  const findings = readingsOf(file, inventory).flatMap((reading) => checkFile(reading, inventory));
  return agreed(findings.map(reportOf), inventory.disk)
    .filter(({ span }) => touches(span, document.offsetAt(start), document.offsetAt(end)))
    .flatMap((finding) => (finding.fixes ?? []).map((fix) => ({ finding, fix })));
}

/** An editor's edits can set neither a run bit nor the line ends of a script, and are not refused for a read-only file. */
function needsDisk({ kind, path }: FileChange): boolean {
  return (
    isReadOnly(path) ||
    kind === 'make-executable' ||
    (kind === 'edit' && !['.md', '.json', '.toml'].includes(extname(path)))
  );
}

function documentChangesOf(change: FileChange, disk: Disk): DocumentChange[] {
  const uri = uriOf(change.path);
  const source = disk.readText(change.path) ?? { path: change.path, text: '' };
  const editing = (edits: readonly Edit[]): DocumentChange => ({
    textDocument: { uri, version: null },
    edits: edits.map((edit) => ({ range: rangeOf(source, edit), newText: edit.text })),
  });
  if (change.kind === 'create')
    return [{ kind: 'create', uri }, editing([{ start: 0, end: 0, text: change.text }])];
  if (change.kind === 'move') return [{ kind: 'rename', oldUri: uri, newUri: uriOf(change.to) }];
  return change.kind === 'edit' ? [editing(change.edits)] : [];
}
