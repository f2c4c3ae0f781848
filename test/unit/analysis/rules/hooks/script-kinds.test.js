// Kinds of faults in scripts, each beside the sound code that looks most like it.
import assert from 'node:assert/strict';
import { findingsIn } from '../../../../support/rules.js';
import { Sandbox } from '../../../../support/sandbox.js';
import { command, DIR, movedTo, running, SETTINGS } from './fixtures.js';

const messagesIn = (files, rule) =>
  findingsIn(new Sandbox(files)).flatMap((finding) => (finding.rule === rule ? finding.message : []));
const finds = (rule, message, ...projects) => {
  for (const files of projects) assert.match(messagesIn(files, rule).join('\n'), message);
};
const passes = (rule, ...projects) => {
  for (const files of projects) assert.deepEqual(messagesIn(files, rule), []);
};
const onCopilot = (language, code) =>
  movedTo('.github/hooks/a.json', running(language, code, { event: 'preToolUse' }));
const afterBash = (language, code) => running(language, code, { event: 'PostToolUse', matcher: 'Bash' });

describe('a script for Copilot', () => {
  it('may pick its answer by the spelling of the input', () => {
    const guard = (own) =>
      onCopilot(
        'sh',
        `in=$(cat); host() { jq -e .tool_name <<< "$in" > /dev/null && echo a; jq -e .toolName <<< "$in" > /dev/null && echo b; }
if [ "$(host)" = a ]; then echo '{"hookSpecificOutput": {"permissionDecision": "deny"}}'; else echo '${own}'; fi`,
      );
    passes('hook-cannot-block', guard('{"permissionDecision": "deny", "permissionDecisionReason": "No."}'));
    finds('hook-cannot-block', /meant to refuse/, guard('{}'));
  });

  it('gets toolArgs as an object', () => {
    finds(
      'input-field',
      /toolArgs is an object/,
      onCopilot('sh', "jq '.toolArgs | fromjson? // {}'"),
      onCopilot('py', 'json.loads(data.get("toolArgs", "{}"))'),
      onCopilot('js', 'JSON.parse(data.toolArgs)'),
    );
    passes(
      'input-field',
      onCopilot('sh', 'jq -r .toolArgs | jq .command'),
      onCopilot('sh', "jq '.toolArgs | fromjson? // .'"),
      onCopilot('sh', `jq '.toolArgs | if type == "string" then fromjson else . end'`),
      onCopilot('py', 'a = data["toolArgs"]\ntry: a = json.loads(a)\nexcept TypeError: pass'),
      onCopilot('js', 'typeof data.toolArgs === "string" && JSON.parse(data.toolArgs)'),
    );
  });

  it('is held against the tools that it names, also behind a wrong field', () => {
    const onCreate = (key) => onCopilot('js', `if (data.toolName === 'create') save(data.toolArgs.${key});`);
    finds('input-field', /It is toolArgs.file_text/, onCreate('content'));
    passes('input-field', onCreate('file_text'));
    finds('input-value', /It sends "edit"/, onCopilot('js', 'if (data.tool_name === "editFiles") save();'));
  });
});

describe("a tool's result", () => {
  it('is no string', () => {
    finds('input-field', /is an object/, afterBash('js', 'data.tool_response.match(/a/)'));
    passes(
      'input-field',
      afterBash('js', 'JSON.stringify(data.tool_response).match(/a/)'),
      afterBash('py', 'str(data["tool_response"]).lower()'),
      afterBash('py', 'f"{data[\'tool_response\']}".lower()'),
      running('js', 'data.tool_response.match(/a/)', { event: 'PostToolUse' }),
    );
  });

  it('has no exit code under a matcher for all tools', () => {
    const reading = (matcher) =>
      running('py', 'print(data["tool_response"].get("exit_code", 0))', { event: 'PostToolUse', matcher });
    finds('input-field', /no tool_response.exit_code/, reading('.*'));
    passes('input-field', reading('mcp__ci__run'));
  });
});

describe('an answer that is built by hand', () => {
  const answering = (text) =>
    afterBash('sh', `out=${text}\necho "{\\"decision\\": \\"block\\", \\"reason\\": \\"$out\\"}"`);

  it("breaks on a program's output", () => {
    finds('output-unread', /unescaped/, ...['$(pytest)', '"Found: $(eslint . | head -5)"'].map(answering));
    passes(
      'output-unread',
      ...['| wc -l', '| tail -1', '| grep -c a', "| tr '\\n' ' '", '| jq -Rs . | cut -c2-'].map((filter) =>
        answering(`$(pytest ${filter})`),
      ),
      afterBash('sh', `jq -n --arg out "Found: $(pytest)" '{decision: "block", reason: $out}'`),
    );
  });

  it('breaks on a line break', () => {
    const printing = (text) => afterBash('sh', `printf '{"decision": "block", "reason": "${text}"}\\n'`);
    finds('output-unread', /line break/, printing('a\\nb'), answering('"a\nb"'));
    passes('output-unread', printing('a\\\\nb'), answering('"a\\nb"'), answering(`$(x="a\nb"; echo $x)`));
  });
});

describe('a guard', () => {
  it('has both its faults named where "|| true" hides exit code 1', () => {
    const guard = (text) => ({
      ...command(`bash -c '[[ "$TOOL_COMMAND" == git* ]] && bash "${DIR}/h.sh" || true'`),
      'h.sh': `if ! pytest; then echo ${text} >&2; exit 1; fi`,
    });
    finds('hook-cannot-block', /^(?=[^]*exiting with 1)(?=[^]*"\|\| true" hides)/, guard('Blocked'));
    passes('hook-cannot-block', guard('Tests are red'));
  });

  it('leaves the failures of make on stdout', () => {
    finds('output-unread', /reason from stderr/, afterBash('sh', 'make tests || exit 2'));
    passes('output-unread', afterBash('sh', 'make tests >&2 || exit 2'));
  });

  it('misses the tool that one name of its matcher stands for', () => {
    const matching = (matcher) =>
      movedTo('.gemini/settings.json', command('true', { event: 'BeforeTool', matcher }));
    finds('matcher-unmatched', /for "edit_file".* Write "replace"/, matching('write_file|edit_file'));
    passes('matcher-unmatched', matching('write_file|edit_file|replace'), matching('write_file|deploy'));
  });

  it('is read after a long comment in Python', () => {
    const comment = '# A line of a licence, or of code that is no longer in use.\n'.repeat(700);
    finds('input-field', /no tool_args/, running('py', `${comment}data["tool_args"]`));
    finds('input-field', /no tool_args/, running('py', `a = """\n${comment}# """\ndata["tool_args"]`));
  });

  it('refuses through a module on an event that cannot block', () => {
    const starting = (name) => [{ hooks: [{ type: 'command', command: `bun "${DIR}/${name}.ts"` }] }];
    const code =
      "import { block } from './lib';\nif (check()) console.log(JSON.stringify(block('Not now.')));";
    const on = (event) => ({
      [SETTINGS]: { hooks: { PostToolUse: starting('a'), [event]: starting('b') } },
      'a.ts': code,
      'b.ts': code,
      'lib.ts':
        "export const block = (reason, more?) => ({ decision: 'block', reason, systemMessage: more?.note });",
    });
    finds('output-unread', /blocks nothing on SessionStart/, on('SessionStart'));
    passes('output-unread', on('Stop'));
  });

  it("is read where it takes its input from Bun's stream", () => {
    finds('input-field', /no tool_args/, {
      ...command(`bun "${DIR}/h.ts"`),
      'h.ts': 'JSON.parse(await Bun.readableStreamToText(Bun.stdin.stream())).tool_args;',
    });
  });
});
