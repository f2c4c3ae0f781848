import { treeAt } from '../../../formats/tree';
import { fieldsOf, textOf } from '../../inventory/fields';
import { nearest } from '../nearest';
import { lenientRule } from './definition-rule';
import { respellFix } from './edits';

/** A full id, as the API, a cloud provider or a gateway writes it. */
const MODEL_ID = /^claude-[\w@-]+$|^\S*(anthropic\.|[/:])\S+$/;

export const unknownModel = lenientRule('unknown-model', function* (file) {
  const { models = [] } = file.host.definitionFacts;
  const [span, typed] = [treeAt(fieldsOf(file), 'model'), textOf(file, 'model')];
  if (!span || !typed) return;
  const name = typed.toLowerCase().replace(/\[1m\]$/, '');
  if (models.includes(name) || MODEL_ID.test(name)) return;
  const meant = models.find((model) => name.includes(model)) ?? nearest(name, models);
  const advice = meant ? `Did you mean ${meant}?` : `Use a full id, or one of ${models.join(', ')}.`;
  yield {
    severity: 'warning',
    span,
    message: `${file.host.title} asks the API for a model named ${typed}, which fails unless your gateway serves one. ${advice}`,
    fixes: meant ? [respellFix(file, span, typed, meant)] : [],
  };
});
