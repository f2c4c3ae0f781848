import type { FromPage, Questions, ToPage } from '../../sessions/activity/messages';
import type { Filter } from './filter';

/** What survives a reload of the window. The editor stores it, so nothing from a transcript may go here. */
interface Saved {
  readonly pinned?: string;
  readonly filter?: Filter;
}

declare function acquireVsCodeApi(): {
  postMessage(message: FromPage): void;
  getState(): Saved | undefined;
  setState(state: Saved & { project?: string }): void;
};

const editor = acquireVsCodeApi();
const waiting = new Map<number, (answer: never) => void>();
let lastId = 0;

export const saved = editor.getState() ?? {};

export function save({ pinned, filter }: Saved): void {
  // After a reload, `project` is how the extension knows what the page was for.
  editor.setState({ project: document.body.dataset.project, pinned, filter });
}

export function tellEditor(message: FromPage): void {
  editor.postMessage(message);
}

export function askEditor<Topic extends keyof Questions>(
  topic: Topic,
  about: Parameters<Questions[Topic]>[0],
): Promise<ReturnType<Questions[Topic]> | undefined> {
  return new Promise((resolve) => {
    waiting.set(++lastId, resolve);
    tellEditor({ type: 'ask', id: lastId, topic, about });
  });
}

/** Hands `listener` all that the editor says, but for its answers. */
export function listenToEditor(listener: (message: Exclude<ToPage, { type: 'answer' }>) => void): void {
  window.addEventListener('message', ({ data }: MessageEvent<ToPage>) => {
    if (data.type !== 'answer') {
      listener(data);
      return;
    }
    waiting.get(data.id)?.(data.answer as never);
    waiting.delete(data.id);
  });
}
