import { contentOf } from '../../analysis/inventory/hook-table';
import type { Inventory } from '../../analysis/inventory/model';
import { errorsIn } from '../../analysis/rules/check';
import type { Finding } from '../../analysis/rules/rule';
import { shown } from '../../analysis/rules/shown';
import { parseJson } from '../../formats/json';
import { TomlEditor } from '../../formats/toml-editor';
import { hiddenIn, treesIn, type Member } from '../../formats/tree';
import type { ConfigSource, Host } from '../../hosts/host';
import { parseSettings } from '../../hosts/settings-format';
import { Refusal } from '../../platform/errors';
import { setText, type TextChange } from '../../platform/file-change';
import { locate, type Span } from '../../platform/text';
import type { Fields } from '../../platform/unknown';
import { SettingsEditor, type Editor } from '../components/settings-editor';
import { readOrRefuse, refusalAt } from '../components/strict-read';

/** The change that `edit` makes to a settings file, which need not exist. None, if it makes none. */
export function changeSettings(
  inventory: Inventory,
  { path, format }: ConfigSource,
  edit: (editor: Editor) => void,
): TextChange[] {
  const old = readOrRefuse(inventory, path);
  const source = old ?? { path, text: '' };
  const refusal = ({ start }: Span, fault: string): Refusal =>
    refusalAt(inventory.project, source, start, fault);
  const problem = old && parseSettings(old, format?.syntax).problem;
  if (problem) throw refusal(problem, problem.message);
  refuseIfDropped(inventory, path);
  const editor =
    format?.syntax === 'toml'
      ? new TomlEditor(source.text, refusal)
      : new SettingsEditor(old?.text, { containers: {} }, refusal);
  edit(editor);
  const { text = '' } = editor;
  if (text === source.text) return [];
  const duplicate = old && format?.syntax !== 'toml' && lostDuplicateKey(old.text, text);
  if (duplicate) throw refusal(duplicate.keySpan, `"${duplicate.key}" is there twice`);
  return [setText(path, old, text)];
}

/** To take out one of two members with the same key would bring the other to life, or lose it unseen. */
function lostDuplicateKey(before: string, after: string): Member | undefined {
  const duplicatesIn = (text: string): Member[] => treesIn(parseJson(text).root).flatMap(hiddenIn);
  const [old, left] = [duplicatesIn(before), duplicatesIn(after)];
  return old.find(({ key }, index) => key !== left[index]?.key);
}

/** A document that holds only this entry. */
export function documentWith({ hookFormat }: Host, event: string, entry: Fields): string {
  return JSON.stringify(
    hookFormat.listPath(event).reduceRight<unknown>((value, key) => ({ [key]: value }), [entry]),
  );
}

/** Adds an entry after the others, so that none changes its position. Says no if the settings have its hook already. */
export function addHook(editor: Editor, host: Host, event: string, entry: Fields): boolean {
  const { hookFormat } = host;
  const present = new Set(
    hookFormat
      .read(editor.root)
      .filter(({ path }) => path)
      .map(contentOf),
  );
  const added = hookFormat.read(parseJson(documentWith(host, event, entry)).root);
  if (added.every((hook) => present.has(contentOf(hook)))) return false;
  editor.append(hookFormat.listPath(event), entry);
  return true;
}

export function refusalFor(inventory: Inventory, { file, span, message }: Finding): Refusal {
  const location = locate(file.source, span.start);
  return new Refusal(
    `Fix line ${location.line} of ${shown(location.file, inventory)} first. ${message}`,
    location,
  );
}

/** Whatever is written to a file that the host drops has no effect. */
function refuseIfDropped(inventory: Inventory, path: string): void {
  const file = inventory.files.find(({ source }) => source.path === path);
  const fault = file && errorsIn(file, inventory).find(({ hooks }) => !hooks);
  if (fault) throw refusalFor(inventory, fault);
}
