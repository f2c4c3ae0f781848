import { about, running } from './fixtures.js';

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
});
