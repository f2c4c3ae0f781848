import { treeAt } from '../../../formats/tree';
import { fieldsOf, textOf } from '../../inventory/fields';
import { nearest } from '../nearest';
import { lenientRule } from './definition-rule';
import { respellFix } from './edits';

export const unknownModel = lenientRule('unknown-model', function* (file) {
  if (!file.host.definitionFacts.models) return;
  const { aliases: models, fullId } = file.host.definitionFacts.models;
  const [span, typed] = [treeAt(fieldsOf(file), 'model'), textOf(file, 'model')];
  if (!span || !typed) return;
  const name = typed.toLowerCase().replace(/\[1m\]$/, '');
  if (models.includes(name) || fullId.test(name)) return;
  const meant = models.find((model) => name.includes(model)) ?? nearest(name, models);
  const advice = meant ? `Did you mean ${meant}?` : `Use a full id, or one of ${models.join(', ')}.`;
  yield {
    severity: 'warning',
    isSuspect: true,
    span,
    message: `Unknown model ${typed}: ${file.host.title} asks the API for it, which fails unless your gateway serves one. ${advice}`,
    fixes: meant ? [respellFix(file, span, typed, meant)] : [],
  };
});
