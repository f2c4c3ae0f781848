import { shadowedBy } from '../../inventory/definitions';
import { shown } from '../shown';
import { definitionRule, keyOrFirstLine, nounFor } from './definition-rule';

export const nameClash = definitionRule('name-clash', function* (file, inventory) {
  const winner = shadowedBy(file, inventory);
  const { disk } = inventory;
  if (!winner || disk.realPath(winner.source.path) === disk.realPath(file.source.path)) return;
  const other = shown(winner.source.path, inventory);
  // Within one place, the order in which the host happens to read the files decides.
  const outcome =
    winner.place === file.place
      ? `keeps only one of this ${nounFor(file)} and ${other}`
      : `uses ${other} instead of this ${nounFor(file)}`;
  yield {
    severity: 'warning',
    stops: true,
    shortMessage: `${file.host.title} takes ${other} as ${file.name} instead.`,
    span: keyOrFirstLine(file, 'name'),
    message: `Two are named ${file.name}, so ${file.host.title} ${outcome}. Rename or remove one.`,
  };
});
