import { entry } from '../../../../support/inventory.js';
import { about, command } from './fixtures.js';

const gemini = (line) => ({
  '.gemini/settings.json': JSON.stringify({ hooks: { BeforeTool: [entry(line)] } }),
});

describe('variable-pasted', () => {
  const { reports, accepts, fixes } = about('variable-pasted');

  it('reports a folder that ends up in two pairs of quotes', () => {
    reports(
      'error',
      /cannot start here.*exits with 127, so it also blocks/,
      gemini('"⟦$GEMINI_PROJECT_DIR⟧/a.sh"'),
    );
    reports('warning', /wherever the path has a space/, gemini('echo "⟦$CLAUDE_PROJECT_DIR⟧"'));
    fixes(gemini('"⟦$GEMINI_PROJECT_DIR⟧/a.sh"'), gemini('"${GEMINI_PROJECT_DIR}/a.sh"'));
    fixes(gemini("sh -c '⟦$GEMINI_CWD⟧/a.sh'"), gemini('sh -c \'"${GEMINI_CWD}"/a.sh\''));
  });

  it('reports a default that the host fills in too early', () =>
    reports('warning', /never sees the file/, gemini('file=$(cat); lint ⟦${file:-.}⟧')));

  it('accepts the forms that work, and other hosts', () =>
    accepts(
      gemini('$GEMINI_PROJECT_DIR/a.sh "$(cat $GEMINI_CWD/b)"'),
      gemini('LEVEL="${LEVEL:-1}" ./a.sh'),
      command('"$CLAUDE_PROJECT_DIR/a.sh"'),
    ));
});
