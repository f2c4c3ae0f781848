import { NO_HOME } from '../../../hosts/host';
import { activeOf } from '../../inventory/definitions';
import { folderInstead, usedBeside } from '../../inventory/listing';
import { readingsOf } from '../../inventory/readers';
import { shown } from '../shown';
import { definitionRule, firstLine } from './definition-rule';

export const skillUnseen = definitionRule('skill-unseen', function* (file, inventory) {
  const { kind, place, name } = file;
  const readings = readingsOf(file, inventory);
  if (kind !== 'skill' || readings.length < 2 || readings[0] !== file) return;
  const used = usedBeside(file.host, inventory);
  const [host] = used;
  if (!host || used.some((each) => activeOf('skill', each, inventory).has(name))) return;
  if (readings.some((reading) => used.includes(reading.host))) return;
  const folder = folderInstead(host, file, inventory);
  if (!folder) return;
  yield {
    // Without a user, nothing tells which hosts the team has.
    severity: inventory.environment.home === NO_HOME ? 'info' : 'warning',
    isSuspect: true,
    span: firstLine(file),
    message: `${host.title}, which is used here, does not read ${shown(place.path, inventory)}. To use this skill there, link or copy its folder into ${shown(folder, inventory)}.`,
  };
});
