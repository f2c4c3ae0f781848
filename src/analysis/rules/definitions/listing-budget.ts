import { count } from '../../../platform/text';
import { budgetAdvice, listingOf } from '../../inventory/listing';
import { definitionRule, keyOrFirstLine } from './definition-rule';

export const listingBudget = definitionRule('listing-budget', function* (file, inventory) {
  if (file.kind !== 'skill') return;
  const { budget, entries, pastBudget } = listingOf(file.host, inventory);
  // It is one fault of the whole collection, so only the first skill that it hits reports it.
  if (!budget || file !== pastBudget[0]) return;
  const named = pastBudget.filter((skill) => entries.get(skill)?.text).length;
  const losses = [
    ...(named > 0 ? [`only the name of ${count(named, 'skill')}`] : []),
    ...(named < pastBudget.length ? [`nothing of ${count(pastBudget.length - named, 'skill')}`] : []),
  ];
  yield {
    severity: 'warning',
    span: keyOrFirstLine(file, 'description'),
    message: `Too many skills: their list takes ${budget.needed} ${budget.unit}, and ${file.host.title} has room for ${budget.size}. From this one on, the model sees ${losses.join(' and ')}. ${budgetAdvice(file.host, inventory)}`,
  };
});
