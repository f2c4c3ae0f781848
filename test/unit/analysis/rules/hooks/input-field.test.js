import { about, movedTo, running, SETTINGS, verdicts } from './fixtures.js';
import assert from 'node:assert/strict';
import { Sandbox } from '../../../../support/sandbox.js';

const AFTER_BASH = { event: 'PostToolUse', matcher: 'Bash' };

describe('input-field', () => {
  const { reports, accepts, fixes } = about('input-field');

  it('renames a field in each language', () => {
    const reads = {
      sh: (key) => `jq -r .${key}.command`,
      py: (key) => `data.get(${key})`,
      js: (key) => `data.${key}.command`,
    };
    for (const [language, read] of Object.entries(reads)) {
      const quote = language === 'py' ? '"' : '';
      fixes(
        running(language, read(`⟦${quote}parameters${quote}⟧`)),
        running(language, read(`${quote}tool_input${quote}`)),
      );
    }
  });

  it('goes by the event, the tool and the host', () => {
    reports('warning', /on PreToolUse/, running('js', 'data.⟦tool_response⟧'));
    reports('warning', /It is tool_input\.file_path/, running('js', 'data.⟦file_path⟧'));
    reports('warning', /for Bash.*stdout/, running('sh', 'jq .tool_response.⟦exit_code⟧', AFTER_BASH));
    reports(
      'warning',
      /Codex CLI.*apply_patch/,
      movedTo('.codex/hooks.json', running('js', 'data.tool_input.⟦file_path⟧', { matcher: 'Edit|Write' })),
    );
    reports(
      'warning',
      /is a text/,
      movedTo('.codex/hooks.json', running('js', 'data.tool_response.⟦stdout⟧', AFTER_BASH)),
    );
  });

  it('accepts fallbacks, other JSON, and what has not been seen', () => {
    accepts(
      running('sh', "jq '.tool_result // .tool_response'", AFTER_BASH),
      running('py', 'if "toolName" in data:\n    a = data["toolName"]\nelse:\n    b = data["tool_name"]'),
      running('sh', 'jq .version package.json'),
      running('js', 'data.tool_input.anything', { matcher: 'mcp__.*|Bash' }),
      running('js', 'data.tool_input.anything'),
      running('js', 'data.anything', { event: 'TeammateIdle' }),
      running('js', 'data.mark = 1; data.mark; data.agent_id'),
    );
  });

  it('accepts a script that serves several events', () => {
    accepts(running('js', "if (data.hook_event_name === 'PostToolUse') data.tool_response"));
    const files = running('js', 'data.tool_response');
    const { PreToolUse } = JSON.parse(files[SETTINGS]).hooks;
    assert.deepEqual(
      verdicts(new Sandbox({ ...files, [SETTINGS]: { hooks: { PreToolUse, PostToolUse: PreToolUse } } })),
      [],
    );
  });

  it('reports a mistaken key that grep looks for', () => {
    const seeking = (key) =>
      running('sh', `grep -o ${key} >> log`, { event: 'PostToolUse', matcher: 'Bash' });
    reports('warning', /It is tool_response/, seeking(`⟦'"tool_result": *"[^"]*"'⟧`));
    accepts(seeking(`'"command": *"[^"]*"'`), seeking(`'"version":'`));
  });

  it('reports a chain of fallbacks once, and follows the input through tr', () => {
    reports('warning', /no text/, running('sh', "tr -d '\\r' | jq '.⟦text⟧ // .body'", { event: 'Stop' }));
  });

  it('accepts a test for another program, and a list of candidates', () => {
    accepts(
      running('js', 'if (data.cursor_version) process.exit(0)'),
      running('js', 'const [id] = [data.sessionId, data.session_id].filter(Boolean)'),
    );
  });

  it('takes no field for a fallback that only meets it in a text', () => {
    const code = 'console.log(Date() ? `Got ${data.⟦tool_result⟧}` : `In ${data.cwd}`)';
    reports('warning', /tool_response/, running('js', code, AFTER_BASH));
  });

  it('reports a call on an event that is about none, though its fields are not known', () => {
    reports('warning', /not about a call/, running('js', 'data.⟦tool_input⟧', { event: 'Notification' }));
    accepts(
      running('js', 'data.title', { event: 'Notification' }),
      running('js', 'data.tool_input', { event: 'PermissionDenied' }),
    );
  });

  it('holds a field against the tools that the script names, where the matcher has all', () => {
    const reading = (more) =>
      running('py', `if data["tool_name"] == "Write"${more}:\n    print(data["tool_input"][⟦"path"⟧])`);
    reports('warning', /It is tool_input.file_path/, reading(''));
    accepts(
      running('py', 'if data["tool_name"] in ("Write", "mcp__a__b"):\n    print(data["tool_input"]["path"])'),
    );
  });

  it('reports a transcript that is misread', () => {
    const onStop = (language, code) => running(language, code, { event: 'Stop' });
    const eachLine = 'for line in open(data["transcript_path"]):\n    record = json.loads(line)\n    ';
    reports('warning', /line by line/, onStop('py', '⟦json.load(open(data["transcript_path"]))⟧'));
    reports('warning', /It is message.role/, onStop('py', `${eachLine}record.get(⟦"role"⟧)`));
    reports(
      'warning',
      /It is message.role/,
      onStop('sh', 'tail -1 "$(jq -r .transcript_path)" | jq .⟦role⟧'),
    );
    accepts(
      onStop('py', `${eachLine}record.get("message", record).get("role")`),
      onStop('py', 'json.load(open(data["transcript_path"] + ".state"))'),
    );
  });

  it('reports the outcome of a call, also beside a tool whose result is not known', () => {
    const keys = { event: 'PostToolUse', matcher: 'Write|TodoWrite' };
    reports(
      'warning',
      /for Write, so/,
      running('js', 'if (data.tool_response.⟦success⟧) process.exit(2)', keys),
    );
  });

  it('accepts a field that a hook for all tools looks for before it reads it', () => {
    const code =
      'if data["tool_name"] == "Bash" or "success" in data["tool_response"]:\n    data["tool_response"]["success"]';
    accepts(running('py', code, { event: 'PostToolUse' }));
  });

  it('takes no output for a stand-in of an exit code', () => {
    const code = 'r = data["tool_response"]\nif r.get(⟦"exit_code"⟧) or "fail" in r["stdout"]: sys.exit(2)';
    reports('warning', /exit_code/, running('py', code, { event: 'PostToolUse', matcher: 'Bash' }));
  });
});

describe('input-field, in a script that serves two events', () => {
  it('lets it search for a key that one of them has', () => {
    const run = [{ matcher: 'Edit', hooks: [{ type: 'command', command: 'sh "$CLAUDE_PROJECT_DIR/a.sh"' }] }];
    about('input-field').accepts({
      '.claude/settings.json': { hooks: { PostToolUse: run, Stop: run } },
      'a.sh': `f=$(cat | grep -o '"file_path": *"[^"]*"')\n[ -z "$f" ] || touch seen`,
    });
  });
});
