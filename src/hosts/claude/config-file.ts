import { perContent, type Disk } from '../../platform/disk';
import { jsonValue } from '../../formats/json';
import { asFields, type Fields } from '../../platform/unknown';

const fieldsOf = perContent(({ text }) => asFields(jsonValue(text)));

/** What the host takes from a JSON file: nothing at all, if it does not parse. */
export function readFields(disk: Disk, path: string): Fields {
  const file = disk.readText(path);
  return file ? fieldsOf(file) : {};
}
