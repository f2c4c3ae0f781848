import stubborn from 'stubborn-fs';

/** On Windows a rename fails while a virus scanner, an indexer or another hook has either file open. */
const RETRY_MS = 1000;

export function renameWithRetries(from: string, to: string): void {
  stubborn.retry.renameSync({ timeout: RETRY_MS })(from, to);
}
