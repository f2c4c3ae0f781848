// Follows a skill as a model would: by the commands in the text that the host has given it.

const EXAMPLES = {
  '<symbol>': 'cartTotal',
  '<tokens>': '500',
  '<type>': 'bug',
  '<priority>': 'high',
  '<paths>': 'src',
  '<commit>': 'HEAD~0',
};

/** Each whole command in the text of a request, with examples in place of its blanks. */
export function commandsNamedIn(request, examples = {}) {
  const texts = request.messages.flatMap(({ content }) =>
    Array.isArray(content) ? content.map(({ text }) => text) : content,
  );
  const skill = texts.find((text) => text?.includes('Base directory for this skill')) ?? '';
  const named = Array.from(
    skill.matchAll(/`((?:node "[^`]+" \w|git \w+ )[^`]*)`/g),
    ([, command]) => command,
  );
  return [...new Set(named)].map((command) =>
    command.replace(/<[^>]+>/g, (blank) => examples[blank] ?? EXAMPLES[blank] ?? 'cart total'),
  );
}
