import { about, running } from './fixtures.js';

/** Long enough to be read function by function. */
const long = (language, code) =>
  running(language, `${language === 'js' ? '//' : '#'} ${'A comment. '.repeat(40)}\n`.repeat(20) + code);

describe('a long script', () => {
  const { reports, accepts } = about('input-field');

  it('has its findings in their places, also in a function that is written twice', () => {
    for (const [language, code] of [
      ['sh', 'a() { :; }\nb() { jq .⟦tool_args⟧; }\nb'],
      ['py', 'def a(): data["tool_args"]\ndef a(): data[⟦"tool_args"⟧]\nif __name__ == "__main__": a()'],
      ['js', 'if (require.main === module) a();\nfunction a() { b(); }\nfunction b() { data.⟦tool_args⟧; }'],
    ])
      for (const lineEnd of ['\n', '\r\n'])
        reports('warning', /no tool_args/, long(language, code.replaceAll('\n', lineEnd)));
  });

  it('is not cut inside a string', () => {
    accepts(
      long('sh', "cat > h <<'END'\na() { jq .tool_args; }\na\nEND"),
      long('py', 'text = """\nif data["tool_args"]: pass\n# """'),
      long('js', 'const text = `\nfunction a() { data.tool_args; } a();\n// `'),
    );
  });

  it('has its syntax error and its idle function in their places', () => {
    about('script-syntax').reports('error', /line 22/, long('sh', 'a() { :; }\n⟦b() { fi; }⟧'));
    about('script-idle').reports('warning', /only defines/, long('sh', '⟦a⟧() { :; }\nb() { :; }'));
  });
});
