import type { JSX } from 'preact';
import type { ChangeScope, ShownChange } from '../../../sessions/activity/messages';
import { tellEditor } from '../editor';
import { useAnswer } from '../hooks/use-answer';
import { useLagging } from '../hooks/use-timers';
import { FileLink, ToolButton } from '../parts';
import type { PaneProps } from '../props';
import { withVisibleEscapes } from '../words';
import { List } from './blocks';

/** The list reads every edit and asks git, so it does not keep up with each call. */
const REFRESH_MS = 3000;
const FIRST_FILES = 100;
/** The diff editor has the rest. */
const MAX_DIFF_LINES = 200;
const LINE_CLASSES: Partial<Record<string, string>> = { '+': 'added', '-': 'removed', '@': 'hunk' };

/** What the session has changed, or one of its turns. */
export function Changes({ digest, pane, setPane }: PaneProps): JSX.Element | null {
  const turn = pane?.turn;
  const scope = { turn: turn?.id ?? undefined };
  const changes = useAnswer('changes', scope, useLagging(digest.calls, digest.calls, REFRESH_MS));
  if (!changes) return null;
  const title = `Changes in ${turn ? turn.name.toLowerCase() : 'this session'}`;
  return (
    <div class="column">
      {changes.length === 0 && (
        <p class="quiet">
          {digest.totals?.hasDetail === false
            ? 'The host has no transcript of this session, so its changes are not known.'
            : `No ${title.toLowerCase()}.`}
        </p>
      )}
      <List title={title} things={changes} atFirst={FIRST_FILES}>
        {({ file, diff }) => (
          <li key={file}>
            <span class="name">
              <FileLink file={file} scope={diff === undefined ? undefined : scope} />
            </span>
            {diff === undefined ? <span>written by a command</span> : <LineCounts diff={diff} />}
          </li>
        )}
      </List>
      <p class="actions">
        {changes.some(({ diff }) => diff) && (
          <ToolButton
            icon="diff-multiple"
            label="Open all diffs"
            hasText
            onClick={() => tellEditor({ type: 'openChanges', scope, title })}
          />
        )}
        {turn && (
          <ToolButton
            icon="list-flat"
            label="Whole session"
            hasText
            onClick={() => setPane({ name: 'Changes' })}
          />
        )}
      </p>
    </div>
  );
}

export function Diff({
  change: { file, diff = '' },
  scope,
}: {
  change: ShownChange;
  scope: ChangeScope;
}): JSX.Element {
  const lines = linesOf(diff);
  return (
    <section>
      <h3>
        <span class="name">{file}</span>
        <LineCounts diff={diff} />
        <ToolButton
          icon="diff"
          label="Open diff"
          hasText
          onClick={() => tellEditor({ type: 'open', file, scope })}
        />
      </h3>
      <pre class="block diff" tabIndex={0} role="group" aria-label={`The change to ${file}`}>
        {lines.slice(0, MAX_DIFF_LINES).map((line) => (
          <span class={LINE_CLASSES[line.charAt(0)]}>{withVisibleEscapes(`${line}\n`)}</span>
        ))}
        {lines.length > MAX_DIFF_LINES && <span class="hunk">The diff editor has the rest.</span>}
      </pre>
    </section>
  );
}

function LineCounts({ diff }: { diff: string }): JSX.Element {
  const lines = linesOf(diff);
  const count = (sign: string): string =>
    lines.filter((line) => line.startsWith(sign)).length.toLocaleString();
  return (
    <span class="line-counts">
      <span class="more">+{count('+')}</span> <span class="failed">−{count('-')}</span>
    </span>
  );
}

/** Without the pairs of lines that name the file. */
function linesOf(diff: string): string[] {
  return diff.replace(/^--- .*\n\+\+\+ .*(\n(?=@@)|$)/gm, '').split('\n');
}
