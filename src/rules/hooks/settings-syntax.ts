import type { Rule } from '../rule';

export const settingsSyntax: Rule = {
  id: 'settings-syntax',
  *check(file) {
    if (file.kind !== 'settings' || !file.problem) return;
    yield {
      severity: 'error',
      span: file.problem,
      message: `${file.host.title} drops this whole file, so all its hooks are off: ${file.problem.message}.`,
    };
  },
};
