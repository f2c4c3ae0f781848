import { about, command, handler, running } from './fixtures.js';

describe('output-unread', () => {
  const { reports, accepts, fixes } = about('output-unread');

  it('reports plain text where the model does not get it', () => {
    reports(
      'warning',
      /on Stop/,
      handler('{ "type": "command", "command": "⟦echo Run the tests⟧" }', 'Stop'),
    );
  });

  it('moves the reason for a block to stderr', () => {
    fixes(running('sh', 'echo "⟦No way⟧"\nexit 2'), running('sh', 'echo "No way" >&2\nexit 2'));
    fixes(
      running('py', 'print(⟦"No way"⟧)\nsys.exit(2)'),
      running('py', 'print("No way", file=sys.stderr)\nsys.exit(2)'),
    );
  });

  it('reports advice with exit code 0, and findings with 1', () => {
    reports(
      'warning',
      /exit code 0/,
      running('js', "require('fs').rmSync('a'); console.error(⟦'Consider a test'⟧)"),
    );
    reports(
      'warning',
      /exit code 1/,
      running('py', 'if data:\n    sys.exit(⟦"Lint problems"⟧)', { event: 'PostToolUse' }),
    );
  });

  it('reports an answer that the host rejects, whatever fills its holes', () => {
    const answering = (answer, keys) => running('js', `console.log(JSON.stringify(${answer}))`, keys);
    reports(
      'warning',
      /hookEventName/,
      answering('⟦{ hookSpecificOutput: { additionalContext: data.cwd } }⟧'),
    );
    reports('warning', /belongs inside/, answering('⟦{ additionalContext: data.cwd }⟧'));
    const output = "{ hookSpecificOutput: { hookEventName: 'PostToolUse', updatedToolOutput: 'None' } }";
    reports(
      'warning',
      /shape of the result/,
      answering(`⟦${output}⟧`, { event: 'PostToolUse', matcher: 'Bash' }),
    );
    accepts(
      answering(
        '{ continue: Boolean(data), hookSpecificOutput: { hookEventName: data.hook_event_name, permissionDecision: Date() } }',
      ),
      answering('{ ...data.tool_input, status: 1 }'),
    );
  });

  it('reports text before an answer', () => {
    reports(
      'warning',
      /answer is lost/,
      running('sh', `echo ⟦Checking⟧\necho '{"decision": "block", "reason": "No"}'`),
    );
  });

  it('accepts a log of what a hook has done, and its errors', () => {
    accepts(
      running('sh', 'prettier --write . && echo Formatted', { event: 'PostToolUse' }),
      running('js', "try { data.cwd } catch { console.error('Please try again') }"),
      running('sh', 'say() { echo "$1" >&2; }; say "Do not do that"; exit 2'),
    );
  });

  it('accepts JSON, a log, and an event that reads text', () => {
    accepts(
      command(`echo '{"systemMessage": "Hi"}'`),
      command('echo done >> log'),
      command('echo Hi', { event: 'SessionStart' }),
    );
  });
});
