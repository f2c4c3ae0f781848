import { succeeds } from './installed.js';

export const taskFile = (id) => `.tackle/tasks/${id}.md`;

/** A task as it is written by hand. */
export const taskText = (fields, body = '') =>
  `---\n${Object.entries(fields)
    .map(([key, value]) => `${key}: ${value}\n`)
    .join('')}---\n${body}`;

/** Runs `tackle task …`, which must succeed, and returns the tasks that it prints. */
export async function tasks(sandbox, ...args) {
  const options = typeof args.at(-1) === 'object' ? args.pop() : {};
  return JSON.parse((await succeeds(sandbox.tackle('task', ...args, '--format', 'json', options))).stdout)
    .tasks;
}

export async function addTask(sandbox, ...args) {
  return (await tasks(sandbox, 'add', ...args))[0].id;
}

export function commitAll(sandbox) {
  for (const args of [['init'], ['add', '-A'], ['commit', '-m', 'Work']]) sandbox.git(...args);
}
