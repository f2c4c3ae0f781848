import { count } from '../../../platform/text';
import { listingOf } from '../../inventory/listing';
import { definitionRule, keyOrFirstLine } from './definition-rule';

export const listingBudget = definitionRule('listing-budget', function* (file, inventory) {
  if (!file.host.definitionFacts.listing) return;
  const { budget, length, pastBudget } = listingOf(file.host, inventory);
  // It is one fault of the whole collection, so only the first skill that it hits reports it.
  const [first] = pastBudget;
  if (file !== first) return;
  const { shareSetting } = file.host.definitionFacts.listing;
  yield {
    severity: 'warning',
    span: keyOrFirstLine(file, 'description'),
    message: `The skills' descriptions take ${length} characters, and ${file.host.title} has room for ${budget}. From this one on, the model sees only the name of ${count(pastBudget.size, 'skill')}. Shorten descriptions, switch skills off, or raise ${shareSetting.key} in the settings.`,
  };
});
