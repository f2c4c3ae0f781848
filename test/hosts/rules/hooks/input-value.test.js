import { call } from '../../../support/model.js';
import { MARK, prove, runsScript } from './prove.js';

describe('input-value, on Claude Code', () => {
  it('the former name of a tool', () =>
    prove('input-value', 'warning', {
      bad: runsScript(`[ "$(jq -r .tool_name)" = Task ] && ${MARK}`, { matcher: 'Task' }),
      script: [
        call('Agent', {
          subagent_type: 'Explore',
          description: 'Work',
          prompt: 'Go.',
          run_in_background: false,
        }),
      ],
    }));

  it('a relative pattern, even where the model writes a relative path', () => {
    const matching = (pattern) =>
      runsScript(`[[ $(jq -r .tool_input.file_path) == ${pattern} ]] && ${MARK}`, { matcher: 'Write' });
    return prove('input-value', 'warning', {
      bad: matching('src/*'),
      clean: matching('*/src/*'),
      script: [call('Write', { file_path: 'src/a.txt', content: 'A' })],
    });
  });
});
