import { about, command, frontmatter, SKILL, running } from './fixtures.js';

describe('variable-unset', () => {
  const { reports, accepts, fixes } = about('variable-unset');

  it('reads from the input what no variable holds', () => {
    reports('warning', /always empty/, command('echo "⟦$CLAUDE_TOOL_INPUT⟧" "⟦${TOOL_NAME}⟧"'));
    fixes(command('wc "⟦$CLAUDE_FILE_PATHS⟧"'), command('wc "$(jq -r .tool_input.file_path)"'));
  });

  it("reports a plugin's variable outside a plugin", () => {
    reports('error', /refuses to run/, command('echo ⟦${CLAUDE_PLUGIN_ROOT}⟧'));
    reports('warning', /leaves it empty/, command('echo ⟦$CLAUDE_PLUGIN_ROOT⟧'));
    accepts(command('echo ${CLAUDE_PLUGIN_ROOT:-.}'), {
      [SKILL]: frontmatter('command: ls "${CLAUDE_PLUGIN_ROOT}"'),
    });
  });

  it('is an error in the path of a script', () => {
    const skill = (name) => ({ [SKILL]: frontmatter(`command: 'sh "${name}/a.sh"'`) });
    reports('error', /Use CLAUDE_PLUGIN_ROOT/, skill('⟦${CLAUDE_SKILL_DIR}⟧'));
    fixes(skill('⟦${CLAUDE_SKILL_DIR}⟧'), skill('${CLAUDE_PLUGIN_ROOT}'));
    fixes(skill('⟦$CLAUDE_PROJECTS_DIR⟧'), skill('$CLAUDE_PROJECT_DIR'));
  });

  it('reports a placeholder that the shell cannot read', () => {
    reports('error', /is not filled in/, command('wc ⟦${tool_input.file_path}⟧'));
  });

  it('accepts a variable that the command or the settings set', () => {
    accepts(command('TOOL_INPUT=$(cat); echo "$TOOL_INPUT" "$MY_OWN"'), {
      ...command('echo $TOOL_NAME'),
      '~/.claude/settings.json': { env: { TOOL_NAME: 'a' } },
    });
  });

  it('reads scripts too', () => {
    reports('warning', /\.tool_input/, running('sh', 'echo "⟦$TOOL_INPUT⟧" | grep -q a'));
    reports('warning', /\.session_id/, running('py', 'os.environ.get(⟦"CLAUDE_SESSION_ID"⟧, "default")'));
    reports('warning', /only for the hooks of a plugin/, running('js', 'process.env.⟦CLAUDE_PLUGIN_ROOT⟧'));
    accepts(
      running('js', 'process.env.CLAUDE_SESSION_ID ?? data.session_id'),
      running('js', 'process.env.CLAUDE_PLUGIN_ROOT || __dirname'),
      running('sh', 'TOOL_INPUT=$(cat); echo "$TOOL_INPUT" >> "$LOG"'),
    );
  });

  it('accepts a variable that a script tests for, or that standard input stands in for', () => {
    accepts(
      running('sh', 'if [ -n "$CLAUDE_PLUGIN_ROOT" ]; then echo Plugin; fi'),
      running('sh', 'input="${TOOL_INPUT:-$(cat)}"'),
      command('jq -r .tool_input.file_path | { read -r FILE_PATH; touch "$FILE_PATH"; }'),
      command('for FILE_PATH in *; do touch "$FILE_PATH"; done'),
      command('FILE_PATH=$(jq -r .tool_input.file_path); touch "$FILE_PATH"'),
    );
  });
});
