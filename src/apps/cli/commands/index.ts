/** By the heading that they have in the help. Each is loaded only when it is needed. */
export const COMMANDS = {
  'See what works:': {
    status: async () => (await import('./status')).status,
    check: async () => (await import('./check')).check,
    skills: async () => (await import('./skills')).skills,
    inspect: async () => (await import('./inspect')).inspect,
    hooks: async () => (await import('./hooks')).hooks,
    enable: async () => (await import('./switch')).enable,
    disable: async () => (await import('./switch')).disable,
    doctor: async () => (await import('./doctor')).doctor,
  },
  'Follow the agent:': {
    activity: async () => (await import('./activity')).activity,
    handoff: async () => (await import('./handoff')).handoff,
    task: async () => (await import('./task')).task,
  },
  'Ask about the code:': {
    search: async () => (await import('./search')).search,
    pack: async () => (await import('./pack')).pack,
    callers: async () => (await import('./callers')).callers,
    structure: async () => (await import('./structure')).structure,
    audit: async () => (await import('./audit')).audit,
  },
  "Manage Tackle's own hooks and skills:": {
    install: async () => (await import('./install')).install,
    update: async () => (await import('./update')).update,
    compare: async () => (await import('./compare')).compare,
    reset: async () => (await import('./reset')).reset,
    uninstall: async () => (await import('./uninstall')).uninstall,
    plugin: async () => (await import('./plugin')).plugin,
    bench: async () => (await import('./bench')).bench,
  },
  'For other programs to call:': {
    lsp: async () => (await import('./lsp')).lsp,
    hook: async () => (await import('./hook')).hook,
  },
};
