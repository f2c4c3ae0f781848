import { about, command, running } from './fixtures.js';

describe('input-unread', () => {
  const { reports, accepts } = about('input-unread');

  it('reports input that is read twice, or that a here-document has replaced', () => {
    reports('warning', /used up/, running('sh', 'a=$(jq .cwd)\nb=$(⟦jq .tool_name⟧)'));
    reports(
      'warning',
      /used up/,
      running('sh', "python3 - <<'E'\nimport json, sys\n⟦json.load(sys.stdin)⟧\nE"),
    );
  });

  it('reports a script that waits for an argument', () => {
    reports('warning', /expects an argument/, running('sh', 'case "⟦$1⟧" in *.env) exit 2;; esac'));
  });

  it('accepts arguments that are given or optional, and input that is kept', () => {
    accepts(
      running('sh', 'touch "$1"', { after: ' a' }),
      running('sh', 'touch "${1:-a}"'),
      running('sh', 'f() { touch "$1"; }; f'),
      running('sh', 'i=$(cat); echo "$i" | jq .cwd; jq .cwd <<< "$i"; touch "$1"'),
    );
  });

  it('accepts an argument that is an option, or has a default', () => {
    accepts(
      running('sh', 'if [ "$1" = --verbose ]; then set -x; fi'),
      running('sh', 'folder=$1; [ -z "$folder" ] && folder=src; ls "$folder"'),
      running('sh', 'ls "$1"', { event: 'Stop' }),
    );
  });

  const unread = (code, keys) => ({ ...running('js', '', keys), 'h.js': code });

  it('reports each way to take the call from the arguments', () => {
    for (const files of [
      running('sh', 'ls "⟦$2⟧"'),
      running('sh', 'files=⟦$@⟧\nls $files'),
      running('sh', 'for file in ⟦"$@"⟧; do ls "$file"; done'),
      running('sh', '[ ⟦$#⟧ -eq 0 ] && exit 0\n./tidy "$1"'),
      running('sh', 'head -n 1 "⟦$1⟧" | wc -c'),
      running('sh', 'name=⟦$1⟧\n[ "$name" = Write ] && exit 2'),
      running('sh', 'file_path=⟦${1:-unknown}⟧\nls "$file_path"'),
      unread('const args = process.argv.slice(2); console.log(args[⟦0⟧])'),
      unread("if (JSON.parse(process.argv[⟦2⟧] || '{}').stop_hook_active) console.log()", { event: 'Stop' }),
    ])
      reports('warning', /expects an argument/, files);
    accepts(
      running('sh', 'tool hook "$1"'),
      running('sh', 'file_path=$1; [ -z "$file_path" ] && file_path=src'),
    );
    accepts(running('sh', '[ $# -eq 0 ] && set -- src\n./tidy "$@"'));
    accepts(unread("const args = process.argv.slice(2); if (args[0] === 'clear') console.log()"));
  });

  it('reports a variable that is taken to hold the event, unless stdin stands in for it', () => {
    reports('warning', /HOOK_INPUT/, unread("JSON.parse(process.env.⟦HOOK_INPUT⟧).prompt || 'none'"));
    accepts(
      unread("JSON.parse(process.env.HOOK_INPUT || require('fs').readFileSync(0))"),
      unread('console.log(process.env.HOOK_DATA_DIR)'),
    );
  });

  it('reports a template that nothing fills in', () => {
    reports('warning', /Nothing fills in/, command('prettier --write "⟦{{ tool_input.file_path }}⟧"'));
    reports('warning', /Nothing fills in/, command('prettier', { args: ['⟦{file}⟧'] }));
    accepts(command("jq '{tool_name}' >> log"), command('docker ps --format "{{.Command}}"'));
  });

  it('reports a question to the user', () => {
    reports('warning', /No one can answer/, running('sh', '⟦read -rp "Sure? " answer⟧'));
    reports('warning', /No one can answer/, running('py', '⟦input("Sure? ")⟧'));
    accepts(running('sh', '[ -t 0 ] && read -p "Sure? " a; read -p "Sure? " b < /dev/tty'));
  });

  it("reports a variable that is named for the call, or as if it were the host's", () => {
    reports('warning', /in FILE/, running('sh', 'prettier --write "⟦$FILE⟧"'));
    reports('warning', /CLAUDE_EDIT_PATH/, running('sh', 'cat > /dev/null; ls "⟦$CLAUDE_EDIT_PATH⟧"'));
    accepts(
      running('sh', 'ls "${FILE:-notes.md}" "$CLAUDE_TOOL_LOG"'),
      running('sh', 'ls | while read -r file; do touch "$file"; done'),
    );
  });

  it("reports Python's ways to take arguments", () => {
    const python = (code) => ({ ...running('py', ''), 'h.py': `import argparse, sys\n${code}` });
    reports('warning', /expects an argument/, python('⟦for path in sys.argv[1:]: open(path, "w")⟧'));
    reports('warning', /expects an argument/, python('⟦argparse.ArgumentParser().add_argument("file")⟧'));
    accepts(python('for word in sys.argv[1:]:\n    if word == "--all": print()'));
  });
});
