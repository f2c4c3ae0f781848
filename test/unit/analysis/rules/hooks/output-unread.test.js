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

  it("passes over the script's own troubles, and word that all is well", () => {
    accepts(
      running(
        'sh',
        'if [ -f a.wav ]; then aplay a.wav; else\n  echo "a.wav not found" >&2\n  echo "Please add it" >&2\nfi',
      ),
      running(
        'sh',
        'f=$(jq -r .tool_input.file_path)\nif [ -z "$f" ]; then echo "⚠️ No path found in input"; exit 0; fi\ntouch "$f"',
      ),
      running('sh', 'if knip; then\n  echo "No dead code found"\n  exit 0\nfi\necho "Remove it" >&2\nexit 2'),
    );
  });

  it('takes an order for advice', () => {
    reports('warning', /plain text/, running('sh', 'touch seen\necho "⟦Use the checklists in docs⟧"'));
    accepts(running('sh', 'touch seen\necho "Check has passed"'));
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

  const afterEdit = (language, code) => running(language, code, { event: 'PostToolUse', matcher: 'Edit' });

  it('reports a verdict in any language, where to print it is all that a branch does', () => {
    reports(
      'warning',
      /exit code 0/,
      afterEdit('sh', 'if ! ./valid; then echo "⟦Datei ist ungültig⟧" >&2; fi'),
    );
    accepts(
      afterEdit('sh', 'if ./dirty; then ./tidy; echo "Datei aufgeräumt" >&2; fi'),
      afterEdit('sh', 'command -v tidy > /dev/null || { echo "tidy fehlt" >&2; exit 0; }; tidy'),
      afterEdit('sh', 'if ./clean; then echo "Sin cambios"; exit 0; fi; ./tidy'),
      afterEdit('sh', 'if ./dirty; then ./tidy; else echo "Sin cambios"; fi'),
      afterEdit('sh', 'if ./valid; then echo "All checks passed"; fi'),
    );
  });

  it('names the answers that the event takes', () => {
    reports(
      'warning',
      /Print it to stdout/,
      running('sh', 'git fetch; echo "⟦Please pull⟧" >&2', { event: 'SessionStart' }),
    );
    reports('warning', /another event/, running('sh', 'echo "⟦Please push⟧"', { event: 'SessionEnd' }));
  });

  it('reports a document that is shown to no one', () => {
    reports('warning', /on Stop/, running('sh', '⟦cat checklist.md⟧', { event: 'Stop' }));
    reports('warning', /on Stop/, running('py', '⟦print(open("checklist.md").read())⟧', { event: 'Stop' }));
  });

  it('reports the findings of a linter that go nowhere', () => {
    reports('warning', /What eslint finds/, afterEdit('sh', '⟦npx eslint .⟧ | head'));
    reports(
      'warning',
      /What ruff finds/,
      afterEdit('py', 'import subprocess\n⟦subprocess.run(["ruff", "check"])⟧'),
    );
    reports('warning', /reason from stderr/, afterEdit('sh', '⟦eslint .⟧ || exit 2'));
    accepts(
      ...[
        'eslint --fix . || true',
        'eslint . >> log || true',
        'if npm test; then git commit -am Done; fi',
        'npm test || notify-send Failed',
        'eslint . >&2 || exit 2',
        'tsc --noEmit >&2',
      ].map((code) => afterEdit('sh', code)),
    );
  });

  it('reports an answer on stderr, and one whose text is lost', () => {
    reports(
      'warning',
      /only from stdout/,
      running('sh', `echo ⟦'{"decision": "block", "reason": "No"}'⟧ >&2`),
    );
    reports(
      'warning',
      /reaches no one/,
      running('sh', `echo ⟦'{"decision": "block", "message": "No way"}'⟧`),
    );
  });

  it('accepts an answer that says nothing, and one for another host', () => {
    const context = `"hookSpecificOutput": {"hookEventName": "PreToolUse", "additionalContext": "A hint"}`;
    accepts(
      running('sh', `echo '{"status": "ok", "output": ""}'`),
      running('sh', `if [ -n "$OTHER" ]; then echo '{"context": "A hint"}'; else echo '{${context}}'; fi`),
    );
  });

  it('tells a report in unknown keys from a status', () => {
    const answering = (answer) =>
      afterEdit('js', `require('fs').rmSync('a'); console.log(JSON.stringify(${answer}))`);
    const counts = [...'abcdefg'].map((key) => `${key}: Date()`).join();
    reports('warning', /means nothing/, answering(`⟦{ ${counts}, suggestions: [Date()] }⟧`));
    reports('warning', /means nothing/, answering(`⟦{ note: 'For "' + data.cwd + '" run the tests' }⟧`));
    accepts(answering('{ tracked: true, path: data.cwd, duration: `${Date()} ms` }'));
  });

  it('reports a warning with exit code 1 beside a real block', () => {
    reports(
      'warning',
      /exit code 1/,
      running('sh', './a || { echo No >&2; exit 2; }\n./b || { echo "⟦Warning: it is large⟧"; exit 1; }'),
    );
  });

  it('reports a notice that a count sets off, where the script only looks around', () => {
    const code = 'if [ "$(find . | wc -l)" -ge "${LIMIT:-9}" ]; then echo "⟦Zu viele Notizen⟧"; fi';
    reports('warning', /plain text/, running('sh', code, { event: 'Stop' }));
  });

  it('reports context in a message for the user', () => {
    const starting = (code) => running('js', code, { event: 'SessionStart' });
    reports(
      'warning',
      /user only/,
      starting('const context = Date(); console.log(JSON.stringify(⟦{ systemMessage: context }⟧))'),
    );
    accepts(starting('console.log(JSON.stringify({ systemMessage: Date() }))'));
  });

  it('accepts the failure of a chore, and one line of log with several values', () => {
    accepts(
      afterEdit('sh', 'git push || echo "Warning: the push failed" >&2'),
      afterEdit(
        'js',
        "require('fs').rmSync('a'); console.log(`Report ${data.cwd || 'x'} of ${data.session_id || 'y'}`)",
      ),
    );
  });

  it('knows a check behind a package manager or a build tool', () => {
    for (const check of ['pnpm tsc --noEmit', 'pnpm --silent typecheck', 'make test', 'swiftlint lint'])
      reports('warning', /never reaches the model/, afterEdit('sh', `⟦${check}⟧ || true`));
    reports(
      'warning',
      /What ruff finds/,
      afterEdit('py', 'import subprocess\n⟦subprocess.run(["ruff", "check"] + data["tool_input"])⟧'),
    );
    accepts(afterEdit('sh', 'make docs || true'));
  });

  it('reports the part of an answer that is lost', () => {
    const answering = (json) => afterEdit('js', `console.log(${json})`);
    reports(
      'warning',
      /belongs inside/,
      answering(`⟦'{"systemMessage": "Seen", "additionalContext": "Mind the rules"}'⟧`),
    );
    reports(
      'warning',
      /only with a block/,
      answering(`⟦'{"decision": "approve", "reason": "Remember the tests"}'⟧`),
    );
    accepts(answering(`'{"decision": "approve", "reason": "All is well"}'`));
  });

  it('reports a reason on stdout behind the wrong exit code, or beside a log', () => {
    reports('warning', /still reach no one/, running('sh', './a || { echo ⟦Blocked⟧; exit 1; }'));
    reports(
      'warning',
      /no one learns/,
      running('sh', 'echo Checking >&2; ./a || { echo ⟦Blocked⟧; exit 2; }'),
    );
  });

  it('reports a warning that is heard only if something else blocks', () => {
    const block = './b || { echo No >&2; exit 2; }';
    reports('warning', /exit code 0/, running('sh', `./a || echo "⟦Warning: large⟧" >&2\n${block}`));
    reports(
      'warning',
      /exit code 0/,
      running('js', `console.error(⟦'Warning: large'⟧); console.log('{"continue": true}')`),
    );
    accepts(running('sh', 'bad=0; ./a || { echo "Warning: large" >&2; bad=1; }; [ $bad = 0 ] || exit 2'));
  });

  it('knows advice by the name of its variable', () => {
    const code =
      'issues = []\nissues.append(⟦"Line too long"⟧)\nos.remove("a")\nfor each in issues: print(each)';
    reports('warning', /plain text/, afterEdit('py', code));
  });

  it('reports a changed call that is printed back', () => {
    reports(
      'warning',
      /ignore/,
      running('js', "data.tool_input.command = 'ls'; ⟦console.log(JSON.stringify(data))⟧"),
    );
    accepts(running('js', 'console.log(JSON.stringify(data))'));
  });

  it('takes a build for a check where its output is kept', () => {
    reports(
      'warning',
      /What go finds/,
      afterEdit('sh', 'source .venv/bin/activate; ⟦go build ./...⟧ | head'),
    );
    accepts(afterEdit('sh', 'go build ./... || true'));
  });
});
