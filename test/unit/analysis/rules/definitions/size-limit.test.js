import { SKILL, describeRule, skill } from './fixtures.js';

const marked = (text) => text.replace('---', '⟦---⟧');
const nested = (depth, inside = '') => '['.repeat(depth) + inside + ']'.repeat(depth);
const bomb = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`);

describeRule('size-limit', ({ reports, accepts }) => {
  reports(
    'an alias bomb',
    { [SKILL]: marked(skill('a0: &a0 [x]', ...bomb)) },
    { severity: 'error', message: /drops this skill.*aliases/ },
  );
  reports(
    'an alias that holds itself',
    { [SKILL]: marked(skill('loop: &loop [*loop]')) },
    { severity: 'error', message: /aliases/ },
  );
  reports(
    'frontmatter over 64 KB',
    { [SKILL]: marked(skill(`notes: ${'x'.repeat(66_000)}`)) },
    { severity: 'error', message: /over 64 KB/ },
  );
  reports(
    'a file over 1 MB',
    { [SKILL]: marked(skill()) + 'x'.repeat(1_000_000) },
    { severity: 'error', message: /over 1 MB/ },
  );
  reports(
    'deep nesting, which the host reads',
    { [SKILL]: skill(`deep: ${nested(99, `⟦${nested(50)}⟧`)}`) },
    { severity: 'warning', message: /limit of 100 levels/ },
  );
  accepts('a few aliases', { [SKILL]: skill('a0: &a0 [x]', ...bomb.slice(0, 2)) });
});
