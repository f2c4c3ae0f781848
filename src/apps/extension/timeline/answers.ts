import * as vscode from 'vscode';
import { clip } from '../../../platform/text';
import type { ChangeScope, Questions, ShownChange } from '../../../sessions/activity/messages';
import type { SessionReader } from '../../../sessions/steps/session-reader';
import type { ChangedFile } from '../../../sessions/steps/shown';

const MAX_HEADING = 200;
const MAX_PROMPT = 200_000;

/** Reads what the page asks for from the transcript, and keeps none of it. */
export function answersFrom(reader: SessionReader): Questions {
  return {
    prompt: (turn) => clip(reader.prompt(turn) ?? '', MAX_PROMPT),
    headings: (turns) => turns.map((turn) => reader.heading(turn, MAX_HEADING)),
    step(key) {
      const content = reader.content(key);
      return { ...content, changes: content.changes.map(({ file, diff }) => ({ file, diff })) };
    },
    changes: (scope) =>
      changesIn(reader, scope, vscode.workspace.isTrusted).map(({ file, change }): ShownChange => ({
        file,
        diff: change?.diff,
      })),
  };
}

export function changesIn(
  reader: SessionReader,
  { key, turn }: ChangeScope,
  mayRunGit = false,
): ChangedFile[] {
  if (key === undefined) return reader.changes({ turn, mayRunGit });
  return reader.content(key).changes.map((change) => ({ file: change.file, change }));
}
