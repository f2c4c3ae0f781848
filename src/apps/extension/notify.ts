import * as vscode from 'vscode';
import { messageOf, Refusal } from '../../platform/errors';
import { oneLine, type Location } from '../../platform/text';
import { commandsIn, inEditorWords } from './equivalents';

type Actions = Readonly<Record<string, () => unknown>>;

const SHOW = {
  info: 'showInformationMessage',
  warning: 'showWarningMessage',
  error: 'showErrorMessage',
} as const;

/** Shows a message with a button for each action and each command that it names. It does not wait: it may never be answered. */
export function notify(level: keyof typeof SHOW, message: string, given: Actions = {}): void {
  const text = withoutLinks(inEditorWords(oneLine(message)));
  const named = commandsIn(text).map(
    ({ title, command }) => [title, () => vscode.commands.executeCommand(command)] as const,
  );
  const actions: Actions = { ...given, ...Object.fromEntries(named) };
  void vscode.window[SHOW[level]](text, ...Object.keys(actions)).then((choice) =>
    reportingErrors(() => choice && actions[choice]?.()),
  );
}

/** Asks in a modal dialog, and says whether the user has pressed `button`. */
export async function confirms(message: string, button: string, detail?: string): Promise<boolean> {
  return (await vscode.window.showWarningMessage(message, { modal: true, detail }, button)) === button;
}

/** The editor's messages turn `[text](command:…)` into a link, and a file's name may be just that. */
export function withoutLinks(text: string): string {
  return text.replaceAll('](', '] (');
}

export async function reportingErrors(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    const location = error instanceof Refusal ? error.location : undefined;
    notify('error', messageOf(error), location && { 'Open File': () => reveal(location) });
  }
}

/** Shows progress, with a button that aborts `work`. */
export function cancellably<T>(title: string, work: (signal: AbortSignal) => Promise<T>): Thenable<T> {
  const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  return vscode.window.withProgress(options, (_, token) => {
    const stopper = new AbortController();
    token.onCancellationRequested(() => stopper.abort());
    return work(stopper.signal);
  });
}

export async function reveal({
  file,
  line = 1,
  column = 1,
}: Pick<Location, 'file'> & Partial<Location>): Promise<void> {
  const position = new vscode.Position(line - 1, column - 1);
  await vscode.window.showTextDocument(vscode.Uri.file(file), {
    selection: new vscode.Range(position, position),
  });
}
