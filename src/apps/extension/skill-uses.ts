// The language server reads no transcripts, so a skill's lens gets its uses from the tree's row.
import * as vscode from 'vscode';
import type { LanguageClient, Middleware } from 'vscode-languageclient/node';
import type { Row } from '../../health/rows/model';
import { isSkillRow, usesOf } from '../../health/skills/report';
import type { Projects } from './projects';

export function skillRowAt(projects: Projects, path: string): Row | undefined {
  return projects.all.flatMap(({ health }) => health.rows).find((row) => row.skill && row.path === path);
}

export function addingUses(projects: Projects): Middleware {
  return {
    async provideCodeLenses(document, token, next) {
      const lenses = await next(document, token);
      const command = lenses?.find((lens) => lens.command?.command === 'tackle.explainSkill')?.command;
      const [{ row } = {}] = (command?.arguments ?? []) as { row?: Row }[];
      const uses = row && skillRowAt(projects, row.path)?.record?.brief;
      if (command && uses) command.title += `, ${uses}`;
      return lenses;
    },
  };
}

/** Has the lenses drawn again when a skill has been used. */
export function followUses(
  projects: Projects,
  clientOf: () => LanguageClient | undefined,
): vscode.Disposable {
  let known = 0;
  return projects.onDidChange(() => {
    const rows = projects.all.flatMap(({ health }) => health.rows.filter(isSkillRow));
    const uses = rows.reduce((sum, row) => sum + usesOf(row), 0);
    if (uses === known) return;
    known = uses;
    const feature = clientOf()?.getFeature('textDocument/codeLens');
    for (const { document } of vscode.window.visibleTextEditors)
      feature?.getProvider(document)?.onDidChangeCodeLensEmitter.fire();
  });
}
