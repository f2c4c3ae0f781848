import * as vscode from 'vscode';
import { copyAsText, copyToHost as copyOf, hostsToCopyTo, type Copy } from '../../authoring/copy';
import { oneLine } from '../../base/text';
import { runFix } from '../run-fix';
import { requireTrust } from '../run-plan';
import type { Services } from '../services';
import { askChoice } from './ask';
import { itemOf, rowFor, type Target } from './target';

export async function copyToHost(services: Services, target?: Target): Promise<void> {
  requireTrust();
  const chosen = await rowFor(services, target, 'copyToHost', 'Copy which skill or agent?');
  if (!chosen) return;
  const { context, inventory, item } = await itemOf(services, chosen);
  const hosts = hostsToCopyTo(inventory, item).map((value) => ({ label: value.title, value }));
  const host = await askChoice(oneLine(`Copy ${chosen.row.name}`), 'To which host?', hosts);
  const copy = host && copyOf(inventory, item, host);
  if (copy && (await isAccepted(copy))) await runFix(services, context, copy);
}

/** Nothing is written until the user has seen what does not carry over. */
async function isAccepted(copy: Copy): Promise<boolean> {
  const detail = copyAsText(copy);
  if (detail === '') return true;
  const [risk, button] =
    copy.widened.length > 0
      ? ['The copy can do more than the original.', 'Copy with More Rights']
      : ['Not all of it carries over.', 'Copy'];
  const question = oneLine(`${copy.title}? ${risk}`);
  return Boolean(await vscode.window.showWarningMessage(question, { modal: true, detail }, button));
}
