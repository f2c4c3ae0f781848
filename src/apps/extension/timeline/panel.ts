import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { attempt, messageOf } from '../../../platform/errors';
import type { FromPage, ToPage } from '../../../sessions/activity/messages';
import { pack } from '../../../sessions/activity/packing';
import { Feed } from '../../../sessions/steps/feed';
import { TRACING_HOSTS, tracingState } from '../../../setup/trace-hooks';
import { reportingErrors } from '../notify';
import type { Previews } from '../previews';
import type { Projects } from '../projects';
import { answersFrom } from './answers';
import { exportSession } from './export';
import { Opener } from './opener';
import { SessionPicker } from './session-picker';

// A `stat` of two files, and only while the page is in view. A watcher would add its own delay.
const TICK_MS = 40;
const LISTING_MS = 500;

/** Feeds a timeline page for as long as it is open, and does what it asks. */
export function connectPanel(
  panel: vscode.WebviewPanel,
  project: string,
  projects: Projects,
  previews: Previews,
): void {
  const send = (message: ToPage): void => void panel.webview.postMessage(message);
  let lastSent: ToPage | undefined;
  const sendProject = (): void => {
    const isTraced = attempt(() => tracingState(projects.contextAt(project))) === 'on';
    const message: ToPage = {
      type: 'project',
      isInstalled: projects.at(project)?.health.isInstalled ?? false,
      untraced: isTraced ? [] : TRACING_HOSTS.map(({ id }) => id),
    };
    if (!isDeepStrictEqual(message, lastSent)) send((lastSent = message));
  };
  const picker = new SessionPicker();
  const feed = new Feed(projects.contextAt(project), (update) => {
    if (update.type === 'sessions') picker.update(update.sessions);
    send('calls' in update ? { ...update, calls: pack(update.calls) } : update);
  });

  let problem: string | undefined;
  const report = (message?: string): void => {
    if (message !== problem) send({ type: 'problem', message: (problem = message) });
  };
  // A page loads again when it is moved to another window. Reading any earlier would slow its loading.
  let isReady = false;
  const onPageLoad = (id?: string): void => {
    isReady = true;
    problem = lastSent = undefined;
    sendProject();
    feed.pick(id);
    projects.poller.reschedule();
  };
  const handleMessage = (message: FromPage): unknown => {
    const { reader } = feed;
    const opener = reader && new Opener(reader, panel, previews);
    switch (message.type) {
      case 'ready':
        onPageLoad(message.id);
        return;
      case 'pick':
        feed.pick(message.id);
        return;
      case 'pin':
        feed.pin(message.id);
        return;
      case 'chooseSession':
        picker.show(feed.shown, (id) => feed.pick(id));
        return;
      case 'ask': {
        const answer = reader && answersFrom(reader)[message.topic](message.about as never);
        send({ type: 'answer', id: message.id, answer });
        return;
      }
      case 'open':
        return opener?.file(message.file, message.scope);
      case 'openChanges':
        return opener?.changes(message.scope, message.title);
      case 'openHook':
        return opener?.hook(message.hook);
      case 'export':
        return feed.shown && exportSession(feed.shown, projects.contextAt(project));
      case 'replay':
      case 'saveAsTest':
        return vscode.commands.executeCommand(`tackle.${message.type}`, {
          project,
          session: feed.shown?.id,
          step: reader?.call(message.key)?.id,
        });
      case 'install':
      case 'traceHooks':
        return vscode.commands.executeCommand(`tackle.${message.type}`, { project });
    }
  };

  let listedAt = -Infinity;
  const poll = (): void => {
    try {
      if (performance.now() - listedAt > LISTING_MS) {
        listedAt = performance.now();
        sendProject();
        feed.pollSessions();
      }
      // A message leaves only when this process is idle, so new rows do not wait for the figures.
      if (!feed.pollChanges()) feed.pollFigures();
      report();
    } catch (error) {
      report(messageOf(error));
    }
  };
  // With the focus or without, since its user may be watching it from a terminal.
  const interval = (): number => {
    if (!isReady || !panel.visible) return Infinity;
    return feed.isBehind && !problem ? 0 : TICK_MS;
  };
  const connections = vscode.Disposable.from(
    panel.webview.onDidReceiveMessage((message: FromPage) => reportingErrors(() => handleMessage(message))),
    picker,
    projects.poller.subscribe(poll, interval),
    panel.onDidChangeViewState(() => projects.poller.reschedule()),
  );
  panel.onDidDispose(() => void connections.dispose());
}
