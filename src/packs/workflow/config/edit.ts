// Saves a setting in the configuration, and leaves every other byte as the user typed it.
import { join } from 'node:path';
import { setYamlKey, type YamlValue } from '../../../formats/yaml-edit';
import { plainName } from '../../../formats/yaml-reader';
import { yamlOf } from '../../../formats/yaml-tree';
import { applyChanges } from '../../../platform/apply-changes';
import { Disk } from '../../../platform/disk';
import { Refusal } from '../../../platform/errors';
import { setText } from '../../../platform/file-change';
import { CONFIG_FILE } from '../../../platform/layout';
import { applyEdits, locate, type Source } from '../../../platform/text';
import { formatFault, parseConfig, readConfig } from './parse';

export function saveSetting(project: string, keys: readonly string[], value: YamlValue): void {
  const disk = new Disk();
  const { path, text } = configWithSetting({ project, disk }, keys, value);
  applyChanges({ project }, [setText(path, disk.readText(path), text)]);
}

/** The configuration as it would be with this setting. */
export function configWithSetting(
  { project, disk }: { project: string; disk: Disk },
  keys: readonly string[],
  value: YamlValue,
): Source {
  const path = join(project, CONFIG_FILE);
  const fault = readConfig({ project, disk }).faults[0];
  if (fault)
    throw new Refusal(`Nothing was written. ${formatFault(fault)}`, locate(fault.source, fault.span.start));
  const old = disk.readText(path)?.text ?? '';
  const edit = setYamlKey({ text: old, root: yamlOf(old).root, normalizeKey: plainName }, keys, value);
  const text = edit && applyEdits(old, [edit]);
  if (text === undefined || parseConfig({ path, text }).faults.length > 0)
    throw new Refusal(
      `${CONFIG_FILE} is written in a way that Tackle cannot edit safely. Set ${keys.join('.')} by hand.`,
    );
  return { path, text };
}
