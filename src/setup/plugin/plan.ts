import { join } from 'node:path';
import { jsonValue } from '../../formats/json';
import { Refusal } from '../../platform/errors';
import { setText } from '../../platform/file-change';
import { asFields } from '../../platform/unknown';
import type { SetupContext } from '../components/context';
import type { Plan, PlannedChange } from '../components/plan';
import { runtimeState } from '../components/runtime';
import { readOrRefuse } from '../components/strict-read';
import { PLUGIN, PLUGIN_HOST, pluginFiles } from './files';

/** Writes the plugin into `context.project`, or over the one that is there. It replaces nothing else. */
export function planPlugin(context: SetupContext): Plan {
  const { project: folder, disk } = context;
  const changes = [...pluginFiles(context)].flatMap(([name, after]): PlannedChange[] => {
    const path = join(folder, name);
    const before = readOrRefuse(context, path);
    return before?.text === after
      ? []
      : [{ ...setText(path, before, after), reason: 'the plugin', keepCopy: before !== undefined }];
  });
  const manifest = asFields(
    jsonValue(disk.readText(join(folder, PLUGIN_HOST.publishing.manifest))?.text ?? ''),
  );
  const inTheWay = manifest.name !== PLUGIN && changes.find(({ before }) => before);
  if (inTheWay)
    throw new Refusal(`${inTheWay.path} is not Tackle's, so nothing was written. Choose an empty folder.`);
  return {
    changes,
    conflicts: [],
    notes: [PLUGIN_HOST.publishing.installSteps(PLUGIN)],
    placesRuntime: runtimeState(context) !== 'current',
  };
}
