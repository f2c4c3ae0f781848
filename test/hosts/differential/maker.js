// The parts from which configurations are made up. Each hook leaves a trace under its own number.
import { createHash } from 'node:crypto';

export const WRONG_VALUES = ['x', '5', 1, 0, 1.5, -1, true, false, null, [], ['x'], [1], {}, { a: 1 }];

export class Maker {
  draws = 0;
  hooks = 0;
  names = [];

  constructor(seed) {
    this.seed = seed;
  }

  random() {
    return createHash('sha256').update(`${this.seed} ${this.draws++}`).digest().readUInt32BE() / 2 ** 32;
  }

  chance(probability) {
    return this.random() < probability;
  }

  pick(options) {
    return options[Math.floor(this.random() * options.length)];
  }

  /** One of the options, or else nothing. */
  maybe(probability, options) {
    return this.chance(probability) ? this.pick(options) : undefined;
  }

  some(most, make) {
    return Array.from({ length: 1 + Math.floor(this.random() * most) }, make);
  }

  /** `dialect` has the `events` that every session brings about, each with its matchers, and a handler's `extras`. */
  table({ events, extras }) {
    const entries = this.some(3, () => {
      const event = this.pick(Object.keys(events));
      const list = this.some(2, () => this.entry(this.maybe(0.5, events[event]), extras));
      return [this.chance(0.03) ? event.toLowerCase() : event, this.chance(0.02) ? list[0] : list];
    });
    return Object.fromEntries(entries);
  }

  entry(matcher, extras) {
    const hooks = this.some(2, () => ({
      type: 'command',
      command: `touch ~/ran/hook${this.hooks++}`,
      ...this.maybe(0.25, extras),
      ...this.maybe(0.03, [{ type: undefined }, { type: 'shell' }, { timeout: '5000' }, { unknown: 1 }]),
    }));
    return this.maybe(0.03, [hooks[0], { hooks: hooks[0] }, { matcher: ['a'], hooks }]) ?? { matcher, hooks };
  }

  /** As people save it, which is not always JSON. */
  json(value) {
    const text = JSON.stringify(value, null, 2);
    const spoiled = [
      `\ufeff${text}`,
      `// Note\n${text}`,
      text.replace(/\n}$/, ',\n}'),
      text.replaceAll('\n', '\r\n'),
    ];
    return this.maybe(0.08, spoiled) ?? text;
  }

  /** A sound skill or agent. `pathOf` gives the file for its name. */
  definition(pathOf) {
    const name = `made${this.names.length}x`;
    this.names.push(name);
    return { [pathOf(name)]: `---\nname: ${name}\ndescription: Does a thing.\n---\nWork.\n` };
  }

  /** Lays the repository out, and returns the folder in which the host starts and those that may hold its files. */
  layout(sandbox) {
    const kind = this.pick(['plain', 'plain', 'subfolder', 'worktree']);
    if (kind === 'plain') return { cwd: '.', folders: ['.'] };
    sandbox.git('init');
    if (kind === 'worktree') {
      sandbox.git('commit', '--allow-empty', '-m', 'Start');
      sandbox.git('worktree', 'add', '../linked');
    }
    const cwd = kind === 'worktree' ? '../linked' : 'packages/api';
    sandbox.write({ [`${cwd}/notes.md`]: '' });
    return { cwd, folders: ['.', cwd] };
  }
}
