import { named, words, type Language } from '../language';

export const ruby: Language = {
  grammar: 'ruby',
  definitions: named(
    { class: 'class', module: 'module', method: 'function', singleton_method: 'function' },
    ({ name }) => !name.startsWith('_'),
  ),
  functions: words('method singleton_method'),
  branches: words(
    'if elsif unless while until for when in_clause rescue conditional if_modifier unless_modifier while_modifier until_modifier && ||',
  ),
  imports: [
    { pattern: /\b(?:require[ (]|autoload[ (]:\w+, *)['"]([^'"#\n]{1,300})['"]/g },
    {
      pattern: /\brequire_relative[ (]['"]([^'"#\n]{1,300})['"]/g,
      names: ([, path = '']) => [path.startsWith('.') ? path : `./${path}`],
    },
  ],
};
