import { oneLine } from '../../../platform/text';
import { copyAsText, copyToHost as copyOf, hostsToCopyTo, type Copy } from '../../../setup/authoring/copy';
import type { SetupContext } from '../../../setup/components/context';
import { confirms } from '../notify';
import { runFix } from '../run-fix';
import type { Services } from '../services';
import { resolveItem } from '../tracked-item';
import { withUnsaved } from '../unsaved';
import { askChoice } from './ask';
import { itemFor, type Target } from './target';

export async function copyToHost(services: Services, target?: Target): Promise<void> {
  const chosen = await itemFor(services, target, 'copyToHost', 'Copy which skill or agent?');
  if (!chosen) return;
  const { context, tracked } = chosen;
  const shown = resolveItem(withUnsaved(context), tracked);
  const hosts = hostsToCopyTo(shown.inventory, shown.item).map((value) => ({ label: value.title, value }));
  const host = await askChoice(oneLine(`Copy ${tracked.name}`), 'To which host?', hosts);
  if (!host) return;
  const makeCopy = (current: SetupContext): Copy => {
    const { inventory, item } = resolveItem(current, tracked);
    return copyOf(inventory, item, host);
  };
  if (await isAccepted(makeCopy(withUnsaved(context)))) await runFix(services, context, makeCopy);
}

/** Nothing is written until the user has seen what does not carry over. */
async function isAccepted(copy: Copy): Promise<boolean> {
  const detail = copyAsText(copy);
  if (detail === '') return true;
  const [risk, button] =
    copy.widened.length > 0
      ? ['The copy can do more than the original.', 'Copy with More Rights']
      : ['Not all of it carries over.', 'Copy'];
  return confirms(oneLine(`${copy.title}? ${risk}`), button, detail);
}
