import { listingOf, listingText, skillDescription } from '../../inventory/listing';
import { definitionRule, keyOrFirstLine } from './definition-rule';

export const descriptionLength = definitionRule('description-length', function* (file, inventory) {
  if (file.kind !== 'skill' || !listingText(file, inventory)) return;
  const { length } = skillDescription(file);
  const { maxDescription = Infinity } = listingOf(file.host, inventory);
  if (length <= maxDescription) return;
  yield {
    severity: 'warning',
    span: keyOrFirstLine(file, 'description'),
    message: `The description is too long: ${file.host.title} shows the model only the first ${maxDescription} of the ${length} characters. Shorten the text, and say first when to use it.`,
  };
});
