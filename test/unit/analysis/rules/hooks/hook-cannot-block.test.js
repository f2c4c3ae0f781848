import { about, command, handler, movedTo, running } from './fixtures.js';

describe('hook-cannot-block', () => {
  const { reports, accepts, fixes } = about('hook-cannot-block');

  it('changes an exit 1 that is meant to refuse', () => {
    const run = (json) => handler(`{ "type": "command", "command": ${json} }`);
    fixes(run('"echo Blocked >&2; exit ⟦1⟧"'), run('"echo Blocked >&2; exit 2"'));
  });

  it('reads the script', () => {
    const guard = (code) =>
      running(
        'py',
        `if data["cwd"]:\n    print("Use the task runner", file=sys.stderr)\n    sys.exit(${code})`,
      );
    fixes(guard('⟦1⟧'), guard('2'));
  });

  it('reports an exit code that is hidden', () => {
    fixes(running('sh', 'exit ⟦2⟧', { after: ' || true' }), running('sh', 'exit 2'));
    reports('warning', /never reaches/, running('sh', 'ls | while read -r f; do exit ⟦2⟧; done; exit 0'));
    reports('warning', /never reaches/, running('py', 'try:\n    sys.exit(⟦2⟧)\nexcept:\n    pass'));
  });

  it('reports a gate that ends with the code of a linter', () => {
    reports('warning', /No path/, running('sh', 'grep -q commit || exit 0\n⟦npx eslint .⟧'));
    accepts(running('sh', 'npx eslint . >&2 || exit 2'), running('sh', 'npx eslint --fix .'));
  });

  it('reports a check whose exit code is lost in a pipe', () => {
    const gate = (check) => `if ! ${check} | tail -20; then echo Failed >&2; exit 2; fi`;
    reports('warning', /that of tail, not of npm/, running('sh', gate('⟦npm test⟧')));
    accepts(
      running('sh', `set -o pipefail\n${gate('npm test')}`),
      running('sh', 'out=$(npm test | tail -20)\nif [ -n "$out" ]; then echo "$out" >&2; exit 2; fi'),
    );
  });

  it('follows the flags that the command gives to argparse', () => {
    const script =
      'import argparse\nargs = argparse.ArgumentParser().parse_args()\nif args.hook:\n    sys.exit(0)\nprint("Blocked", file=sys.stderr)\nsys.exit(⟦1⟧)';
    reports('warning', /exiting with 1/, running('py', script));
    accepts(running('py', script.replace(/[⟦⟧]/g, ''), { after: ' --hook' }));
  });

  it('reports a refusal that the host rejects or cannot use', () => {
    reports(
      'warning',
      /"decision" must be/,
      running('js', "console.log(JSON.stringify(⟦{ decision: 'deny' }⟧))"),
    );
    reports('warning', /nothing to stderr/, movedTo('.codex/hooks.json', running('sh', 'echo No; exit ⟦2⟧')));
  });

  it('accepts a script that can block, that may, or that only fails', () => {
    accepts(
      running('py', 'if data:\n    print("Denied", file=sys.stderr)\n    sys.exit(2)\nsys.exit(1)'),
      running('py', 'import rules\nprint("Denied")\nsys.exit(rules.check(data))'),
      running('py', 'try:\n    open("a")\nexcept OSError:\n    print("Access denied")\n    sys.exit(1)'),
      running('sh', 'command -v jq || { echo "jq is required" >&2; exit 1; }; jq .cwd'),
      command('echo Blocked; exit 1', { event: 'PostToolUse' }),
    );
  });

  it('takes a blocking hook out of the background', () => {
    fixes(
      handler('{ "type": "command", "command": "exit 2", "async": ⟦true⟧ }'),
      handler('{ "type": "command", "command": "exit 2" }'),
    );
    accepts(command('ls', { async: true }));
  });

  it('reports a gate that fails with 1, but not a missing tool', () => {
    reports(
      'warning',
      /exiting with 1/,
      running('sh', '[ -f reviewed ] || { echo "Review it first"; exit ⟦1⟧; }'),
    );
    reports(
      'warning',
      /exiting with 1/,
      running(
        'py',
        'if "pip" in data["tool_input"]["command"]:\n    print("Use uv, not pip install")\n    sys.exit(⟦1⟧)',
      ),
    );
    accepts(running('sh', 'command -v yq > /dev/null || { echo "yq fehlt"; exit 1; }'));
  });

  it('reports a refusal on an event that cannot block', () => {
    const starting = (code) => running('sh', code, { event: 'SessionStart' });
    reports(
      'warning',
      /blocks nothing on SessionStart/,
      starting('echo "Blocked: wrong branch" >&2; exit ⟦2⟧'),
    );
    accepts(starting('echo "A note for the user" >&2; exit 2'));
  });

  it('accepts a reason that starts out empty', () => {
    const answer =
      '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": why}}';
    const code = `why = ""\nif "rm" in data["tool_input"]["command"]:\n    why = "No way"\nif why:\n    print(json.dumps(${answer}))`;
    accepts(movedTo('.codex/hooks.json', running('py', code)));
  });

  it('reports a $? that is always 0, with its cause', () => {
    const gate = (run, status = '$?') =>
      running('sh', `${run}\nif [ ${status} -ne 0 ]; then echo Failed >&2; exit 2; fi`);
    reports('warning', /what follows "\|\|"/, gate('out=$(./lint) || true', '⟦$?⟧'));
    reports('warning', /pipefail/, gate('./lint | tail -5', '⟦$?⟧'));
    reports('warning', /declaration/, gate('export out=$(./lint)', '⟦$?⟧'));
    reports('warning', /set -e/, gate('set -e\nout=$(./lint)', '⟦$?⟧'));
    accepts(
      gate('out=$(./lint)'),
      gate('./lint || ./other'),
      gate('./lint || exit 2'),
      gate('./list | python3 -c "int(input())"'),
      gate('set -e\nset +e\n./lint'),
      gate('set -o pipefail\n./lint | tail -5'),
      gate('set -e\nfile=$(jq .cwd)'),
    );
  });

  it('reports an end of the turn that is meant to keep the agent working', () => {
    const stopping = (json) => running('js', `if (data.cwd) console.log(${json})`, { event: 'Stop' });
    reports(
      'warning',
      /ends its turn/,
      stopping(`⟦'{"continue": false, "stopReason": "Please finish the plan"}'⟧`),
    );
    accepts(stopping(`'{"continue": false, "stopReason": "Please review the costs"}'`));
  });

  it('takes the handler around a check for a verdict, and any other for a mishap', () => {
    const guard = (line, code) =>
      running(
        'js',
        `try { require('child_process').execSync('${line}') } catch { console.error('Commit blocked'); process.exit(${code}) }`,
      );
    reports('warning', /exiting with 1/, guard('npm test', '⟦1⟧'));
    accepts(guard('git fetch', 1));
  });

  it('takes exit code 1 for a refusal by what leads to it', () => {
    for (const files of [
      running('sh', 'npm test || exit ⟦1⟧'),
      running('sh', './a || { echo "Cannot commit: a branch is required" >&2; exit ⟦1⟧; }'),
      running('sh', 'bad=0; ./a || { echo "❌ A TODO is left" >&2; bad=⟦1⟧; }; exit $bad'),
      running('sh', 'if grep -q "rm -rf"; then exit ⟦1⟧; fi'),
      running('sh', './a || { echo No >&2; exit 2; }\nnpm test || { echo "Tests failed" >&2; exit ⟦1⟧; }'),
      running('sh', 'bad=0; ./a || { echo Blocked >&2; bad=1; }; [ $bad = 0 ] || exit ⟦1⟧'),
      running('py', 'if os.listdir():\n    print("Keep working")\n    sys.exit(⟦1⟧)', { event: 'Stop' }),
    ])
      reports('warning', /seems to refuse/, files);
    accepts(
      running('sh', '[ -z "$(jq -r .cwd)" ] && exit 1; touch a'),
      running('sh', 'if ! grep -q commit; then exit 1; fi; touch a'),
    );
  });

  it('reports a refusal that is thrown, and the exit code of a check in Python', () => {
    reports('warning', /This error/, running('js', "if (data.cwd) ⟦throw new Error('Blocked')⟧"));
    reports(
      'warning',
      /pytest/,
      running('py', 'import subprocess\nsys.exit(⟦subprocess.run(["pytest"])⟧.returncode)'),
    );
    accepts(running('js', "if (!data.cwd) throw new Error('No folder')"));
  });

  it('reports a count that ends the script', () => {
    reports('warning', /when the count is 0/, running('sh', 'set -e; n=0; ./a || ⟦((n++))⟧'));
    accepts(running('sh', 'set -e; n=0; ((n++)) || true'), running('sh', 'n=0; ((n++))'));
  });
});
