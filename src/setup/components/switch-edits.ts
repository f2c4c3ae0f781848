import { itemsOf, plainValue, treeAt } from '../../formats/tree';
import type { Setting } from '../../hosts/switches';
import type { Editor } from './settings-editor';

export function writeSetting(editor: Editor, setting: Setting): void {
  const { path, value, isItem } = setting;
  if (!isItem) editor.set(path, value);
  else if (pathsOfSetting(editor, setting).length === 0) editor.append(path, value);
}

export function removeSetting(editor: Editor, setting: Setting): void {
  for (const path of pathsOfSetting(editor, setting).reverse()) editor.remove(path);
}

export function pathsOfSetting({ root }: Editor, { path, value, isItem }: Setting): (string | number)[][] {
  const found = treeAt(root, ...path);
  if (!isItem) return plainValue(found) === value ? [[...path]] : [];
  return itemsOf(found).flatMap((item, index) => (isItem(plainValue(item)) ? [[...path, index]] : []));
}
