// To add a host, add its line here and run `npm run hosts`. The compiler then names all that its folder must provide.
// The timeline page loads this file, so it imports nothing.

/** Each host's title, by its id, which also names its folder and its program. The first is the default. */
export const HOST_TITLES = {
  claude: 'Claude Code',
  codex: 'Codex CLI',
  gemini: 'Gemini CLI',
  copilot: 'Copilot',
} as const;

export type HostId = keyof typeof HOST_TITLES;

export function isHostId(name: string): name is HostId {
  return Object.hasOwn(HOST_TITLES, name);
}

/** A log or a handoff may name a host that only a later release knows. */
export function hostTitle(id: string): string {
  return isHostId(id) ? HOST_TITLES[id] : id;
}
