import { isDeepStrictEqual } from 'node:util';
import { CodeActionKind, type CodeAction, type Range, type WorkspaceEdit } from 'vscode-languageserver';
import { readingsOf } from '../../analysis/inventory/readers';
import type { Fix } from '../../analysis/rules/rule';
import type { Report } from '../../health/check/report';
import { applyChanges } from '../../platform/apply-changes';
import { isReadOnly } from '../../platform/change-guards';
import { pathsOf, type FileChange } from '../../platform/file-change';
import type { Edit } from '../../platform/text';
import { diagnosticOf } from './diagnostics';
import { rangeOf, touches, uriOf } from './positions';
import { distinct, reportsFrom, reportsOnScript } from './reports';
import { CONFIGURATION, type OpenFile, type OpenScript, type Workspace } from './workspace';

export const APPLY_ON_DISK = 'tackle.server.applyOnDisk';

type DocumentChange = NonNullable<WorkspaceEdit['documentChanges']>[number];

/** Names a fix by what it does and to which files, since its range may have moved by the time it is chosen. */
interface FixOnDisk {
  readonly uri: string;
  readonly title: string;
  readonly paths: readonly string[];
}

type Open = OpenFile | OpenScript;

export function codeActionsAt(open: Open, { start, end }: Range, isRestricted: boolean): CodeAction[] {
  const { document } = open;
  return (
    fixesIn(open)
      .filter(({ finding }) => touches(finding.span, document.offsetAt(start), document.offsetAt(end)))
      // Two findings on one spot may have the same fix.
      .filter(
        ({ fix }, index, all) =>
          index === all.findIndex((each) => isDeepStrictEqual(each.fix.changes, fix.changes)),
      )
      .map(({ finding, fix }) => {
        const { title, changes } = fix;
        const action = {
          title,
          kind: CodeActionKind.QuickFix,
          isPreferred: !fix.needsReview,
          diagnostics: [diagnosticOf(finding)],
        };
        // The editor creates and moves files at once, and saves the other files that an edit reaches.
        const writes = changes.some(({ kind, path }) => kind !== 'edit' || path !== open.path);
        // As a command, such a fix comes to the editor's check of trust, which tells the user why not.
        if (changes.some(needsDisk) || (isRestricted && writes)) {
          const request: FixOnDisk = { uri: document.uri, title, paths: changes.flatMap(pathsOf) };
          return { ...action, command: { title, command: APPLY_ON_DISK, arguments: [request] } };
        }
        const documentChanges = changes.flatMap(documentChangesOf);
        return { ...action, edit: { documentChanges } };
      })
  );
}

/** The fix is worked out anew, so that it fits the files as they are by now. */
export function applyOnDisk(workspace: Workspace, args: unknown[] = []): void {
  const [{ uri, title, paths }] = args as [FixOnDisk];
  workspace.refresh();
  const apply = (open: Open): void => {
    const chosen = fixesIn(open).find(
      ({ fix }) => fix.title === title && isDeepStrictEqual(fix.changes.flatMap(pathsOf), paths),
    );
    // The user's own hooks run scripts in their home folder. A project's may not lead a fix out of it.
    const files = 'file' in open ? [open.file] : open.hooks.map(({ item }) => item.file);
    const mayLeave = files.every(({ place }) => place.scope === 'user');
    if (chosen) applyChanges({ project: open.context.project, mayLeave }, chosen.fix.changes);
  };
  workspace.with({ uri }, apply);
  workspace.withScript({ uri }, apply);
  workspace.refresh();
}

function fixesIn(open: Open): { finding: Report; fix: Fix }[] {
  const reports =
    'file' in open
      ? reportsFrom(readingsOf(open.file, open.inventory), open.inventory)
      : reportsOnScript(open);
  return distinct(reports.filter(({ source }) => source.path === open.path)).flatMap((finding) =>
    (finding.fixes ?? []).map((fix) => ({ finding, fix })),
  );
}

/** An editor's edits can set neither a run bit nor the line ends of a script, and are not refused for a read-only file. */
function needsDisk(change: FileChange): boolean {
  if (isReadOnly(change.path) || change.kind === 'make-executable') return true;
  if (change.kind !== 'edit' || CONFIGURATION.test(change.path)) return false;
  return change.edits.some(({ start, end }) => change.before?.text.slice(start, end).includes('\r'));
}

function documentChangesOf(change: FileChange): DocumentChange[] {
  const uri = uriOf(change.path);
  const source = (change.kind === 'edit' ? change.before : undefined) ?? { path: change.path, text: '' };
  const editing = (edits: readonly Edit[]): DocumentChange => ({
    textDocument: { uri, version: null },
    edits: edits.map((edit) => ({ range: rangeOf(source, edit), newText: edit.text })),
  });
  if (change.kind === 'create')
    return [{ kind: 'create', uri }, editing([{ start: 0, end: 0, text: change.text }])];
  if (change.kind === 'move') return [{ kind: 'rename', oldUri: uri, newUri: uriOf(change.to) }];
  return change.kind === 'edit' ? [editing(change.edits)] : [];
}
