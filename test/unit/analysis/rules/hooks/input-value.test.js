import { about, movedTo, running } from './fixtures.js';

const guard = (names, keys) => running('py', `if data["tool_name"] in (${names},):\n    sys.exit(2)`, keys);

describe('input-value', () => {
  const { reports, accepts, fixes } = about('input-value');

  it('changes a name that the host never sends', () => {
    fixes(guard('⟦"Task"⟧', { matcher: 'Task' }), guard('"Agent"', { matcher: 'Task' }));
    fixes(guard('⟦"bash"⟧'), guard('"Bash"'));
    reports('warning', /It sends "apply_patch"/, movedTo('.codex/hooks.json', guard('⟦"Edit"⟧, "Write"')));
  });

  it('reports a script that acts only for other tools or events', () => {
    reports('warning', /never "Read"/, guard('⟦"Read"⟧', { matcher: 'Bash' }));
    reports(
      'warning',
      /never "Stop"/,
      running('js', "if (data.hook_event_name === ⟦'Stop'⟧) process.exit(2)"),
    );
  });

  it('accepts both names, and more tools than the matcher has', () => {
    accepts(
      guard('"Task", "Agent"'),
      guard('"Bash", "Read", "MultiEdit"', { matcher: 'Bash' }),
      guard('"mcp__a__b"'),
    );
  });

  it("accepts another host's tool beside the host's own", () => {
    accepts(
      running('py', 'if data["tool_name"] in ("Bash", "apply_patch"):\n    sys.exit(2)', {
        matcher: 'Bash|Edit',
      }),
    );
  });

  const onEdit = (language, code) => running(language, code, { matcher: 'Edit' });
  const inShell = (code) => onEdit('sh', `f=$(jq -r '.tool_input.file_path // empty')\n${code}`);
  const inPython = (code) => onEdit('py', `import fnmatch, re\nf = data["tool_input"]["file_path"]\n${code}`);

  it('reports a relative pattern for an absolute path', () => {
    for (const files of [
      inShell('case $f in ⟦src/*.ts⟧) exit 2;; esac'),
      inShell('[[ $f =~ ⟦^src/⟧ ]] && exit 2'),
      inShell('echo "$f" | grep -qE ⟦\'^(src|lib)/\'⟧ && exit 2'),
      inShell('[ "$f" = ⟦.env⟧ ] && exit 2'),
      inPython('for folder in [⟦"src/"⟧]:\n    if f.startswith(folder): sys.exit(2)'),
      inPython('if re.compile(⟦"src/.*"⟧).match(f): sys.exit(2)'),
      inPython('if fnmatch.fnmatch(f, ⟦"src/*"⟧): sys.exit(2)'),
      onEdit(
        'js',
        String.raw`if (⟦/^src\//⟧.test(data.tool_input.file_path.replace(/\\/g, '/'))) process.exit(2)`,
      ),
    ])
      reports('warning', /absolute path/, files);
  });

  it('accepts a path that is made relative, and a pattern with a twin', () => {
    accepts(
      inShell('f=${f#"$PWD"/}; case $f in src/*) exit 2;; esac'),
      inShell('case $f in .env|*/.env) exit 2;; esac'),
      inShell('case $f in\n*/src/*) exit 2;;\nsrc/*) exit 2;; esac'),
      inShell('[[ $f =~ ^(src/)?.*ts ]] && exit 2'),
      inPython('if f.startswith(data["cwd"]): f = f[9:]\nif f.strip().startswith("src/"): sys.exit(2)'),
      inPython(
        'for p in ["src/"]:\n    if f.startswith(p): sys.exit(2)\n    if os.path.relpath(f).startswith(p): sys.exit(2)',
      ),
      inPython('if re.search("src/", f): sys.exit(2)'),
      movedTo('.codex/hooks.json', inShell('case $f in src/*) exit 2;; esac')),
    );
  });

  it('reports a pattern for a command that gets the whole input', () => {
    reports('warning', /whole input/, running('sh', "grep -q ⟦'^git push'⟧ && exit 2"));
    accepts(running('sh', "jq -r .tool_input.command | grep -q '^git push' && exit 2"));
  });

  it('knows a name that is made up', () => {
    fixes(guard('⟦"run_bash"⟧'), guard('"Bash"'));
  });
});
