import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../errors';
import { gitStatus, type GitStatus } from './status';

/** A project's files as they are now. It asks git at most once. */
export class WorkingTree {
  private known?: { status?: GitStatus };

  constructor(private readonly project: string) {}

  /** Nothing, without git. */
  get status(): GitStatus | undefined {
    return (this.known ??= { status: gitStatus(this.project) }).status;
  }

  /** The same for as long as the commit and each file stay the same. Nothing, without git. */
  fingerprint(): string | undefined {
    const { status } = this;
    return status && [status.head, ...status.dirty.map((path) => `${path} ${this.stampOf(path)}`)].join('\n');
  }

  private stampOf(path: string): string {
    const stats = attempt(() => lstatSync(join(this.project, path)));
    return stats ? `${stats.size} ${stats.mtimeMs}` : 'gone';
  }
}
