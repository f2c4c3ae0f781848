import { randomInt } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { applyChanges } from '../../platform/apply-changes';
import { StaleFile, validateChanges } from '../../platform/change-guards';
import { Disk } from '../../platform/disk';
import { Refusal } from '../../platform/errors';
import { editFile, setText } from '../../platform/file-change';
import type { TextFile } from '../../platform/text-file';
import { withoutAccents } from '../../platform/words';
import { Board } from './board';
import { Claims, type Actor, type Holder } from './claims';
import { newTaskText, withField, withItem, type SECTIONS, type FieldValue } from './edit';
import type { Field } from './frontmatter';
import { reformatted } from './layout';
import { parseTask } from './parse';
import { taskPath } from './read';
import type { BadFile, Task } from './task';

/** No vowels, so no words, and nothing that reads as something else. Six of these give 387 million ids. */
const ID_LETTERS = '23456789bcdfghjkmnpqrstvwxz';
const ID_LENGTH = 6;
const MAX_SLUG = 40;

/** A project's tasks, changed in memory until `save`. */
export class TaskDraft {
  board: Board;
  readonly claims: Claims;
  /** The task that this change has started, and who had it in another worktree. */
  taken?: { readonly task: Task; readonly rival?: Holder };
  /** What the command was told of how its task ended. */
  ending?: {
    readonly id: string;
    readonly notes?: string;
    readonly failure?: string;
    readonly isReopened?: boolean;
  };
  readonly now = new Date().toISOString();
  private readonly files: Map<string, Task | BadFile>;
  private readonly texts = new Map<string, { original?: TextFile; text?: string }>();

  constructor(
    private readonly project: string,
    files: readonly (Task | BadFile)[],
    readonly actor: Actor,
  ) {
    this.claims = new Claims(project);
    this.files = new Map(files.map((file) => [file.name, file]));
    this.board = new Board(files);
  }

  /** Ids are random, since a counter would give two branches the same one. */
  create(title: string): Task {
    const id = `t-${Array.from({ length: ID_LENGTH }, () => ID_LETTERS.charAt(randomInt(ID_LETTERS.length))).join('')}`;
    if (this.board.find(id)) return this.create(title);
    const slug =
      withoutAccents(title)
        .toLowerCase()
        .slice(0, MAX_SLUG)
        .match(/[a-z\d]+/g) ?? [];
    const name = `${[id, ...slug].join('-')}.md`;
    this.texts.set(name, {});
    return this.rewrite(name, () => withField(newTaskText(id, this.now), 'title', title));
  }

  delete({ id, name }: Task): void {
    this.texts.set(name, { original: open(this.project, taskPath(this.project, { name }), name).original });
    this.files.delete(name);
    this.claims.delete(id);
    this.board = new Board(this.files.values());
  }

  set(task: Task, fields: Partial<Record<Field, FieldValue>>): Task {
    const current = this.board.get(task.id);
    const changed = (Object.entries(fields) as [Field, FieldValue][]).filter(
      ([field, value]) => !isDeepStrictEqual(current[field], value),
    );
    if (changed.length === 0) return current;
    return this.rewrite(task.name, (text) =>
      changed.reduce((result, [field, value]) => withField(result, field, value), text),
    );
  }

  append(task: Task, section: keyof typeof SECTIONS, items: readonly string[]): void {
    for (const item of items.filter((each) => each.trim())) {
      this.rewrite(task.name, (text) => withItem(text, section, item));
    }
  }

  /** Says whether the file changes. */
  layOut(task: Task): boolean {
    const text = reformatted(open(this.project, taskPath(this.project, task), task.name).original, task);
    if (text) this.rewrite(task.name, () => text);
    return text !== undefined;
  }

  /** Writes nothing, and says so, if a file has changed since it was read. */
  save(): boolean {
    const changes = Array.from(this.texts, ([name, { original, text }]) =>
      setText(taskPath(this.project, { name }), original, text),
    );
    return unlessStale(() => applyChanges({ project: this.project }, changes));
  }

  private rewrite(name: string, change: (text: string) => string): Task {
    const path = taskPath(this.project, { name });
    const content = this.texts.get(name) ?? open(this.project, path, name);
    const text = change(content.text ?? '');
    const task = parseTask({ path, text });
    if (!('id' in task))
      throw new Refusal(`${name} was not changed, because the change would break it. ${task.message}`);
    this.texts.set(name, { ...content, text });
    this.board = new Board(this.files.set(name, task).values());
    return task;
  }
}

/** Refuses now what `save` would, so that a caller can pass over this task and save the others. */
function open(project: string, path: string, name: string): { original: TextFile; text: string } {
  const original = new Disk().readText(path);
  if (!original) throw new Refusal(`${name} is gone, or cannot be read.`);
  unlessStale(() => validateChanges({ project }, [editFile(original)]));
  return { original, text: original.text };
}

/** False if a file has changed since it was read. */
function unlessStale(action: () => unknown): boolean {
  try {
    action();
    return true;
  } catch (error) {
    if (error instanceof StaleFile) return false;
    throw error;
  }
}
