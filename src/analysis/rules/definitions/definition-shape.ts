import { basename, dirname, parse } from 'node:path';
import { memberOf } from '../../../formats/tree';
import { schemaOf } from '../../inventory/fields';
import type { Definition } from '../../inventory/model';
import { fix } from '../hooks/support/fixes';
import { mismatches } from '../hooks/support/shapes';
import type { Fix } from '../rule';
import { definitionRule, firstLine, lossOf } from './definition-rule';
import { setKey } from './edits';

export const definitionShape = definitionRule('definition-shape', function* (file) {
  const { root, block, problem } = file.frontmatter;
  const schema = schemaOf(file);
  if (!schema || problem) return;
  if (!root) {
    const message = `${lossOf(file)}: it has no frontmatter. Start it with a name and a description between two --- lines.`;
    yield { severity: 'error', span: firstLine(file), message };
    return;
  }
  for (const { what, span, fixes, lacks } of mismatches(file, 'it', root, schema)) {
    const isUnnamed = lacks === 'name' && block && !fixes && !memberOf(root, 'name');
    yield {
      severity: 'error',
      span: span === root ? firstLine(file) : span,
      message: `${lossOf(file)}: ${what}.`,
      fixes: isUnnamed ? nameFixes(file) : fixes,
    };
  }
});

function nameFixes(file: Definition): Fix[] {
  const { path } = file.source;
  const name = file.kind === 'skill' ? basename(dirname(path)) : parse(path).name;
  return fix(file, `Name it ${name}`, setKey(file, 'name', name));
}
