import type { FromPage } from '../../sessions/activity/messages';

declare function acquireVsCodeApi(): {
  postMessage(message: FromPage): void;
  setState(state: { project?: string }): void;
};

const editor = acquireVsCodeApi();

// After a reload of the window, this is how the extension knows which project the page was for.
editor.setState({ project: document.body.dataset.project });

export function tellEditor(message: FromPage): void {
  editor.postMessage(message);
}
