import { words } from '../../../platform/words';
import { named, type Language } from '../language';

export const shell: Language = {
  grammar: 'bash',
  definitions: named({ function_definition: 'function' }, ({ name }) => !name.startsWith('_')),
  functions: ['function_definition'],
  branches: words(
    'if_statement elif_clause for_statement c_style_for_statement while_statement case_item && ||',
  ),
  // The path mostly starts with the script's own folder, spelled in one of many ways. What follows that is kept.
  imports: [
    {
      pattern:
        /^[ \t]*(?:source|\.) [^\n;&|#]{0,300}?(?<![\w$.-])([\w.-]{1,80}(?:\/[\w.-]{1,80}){0,9}\.(?:ba)?sh)\b/gm,
    },
  ],
};
