const NAMES_BY_FIELD = {
  tool_input: ['CLAUDE_TOOL_INPUT', 'CLAUDE_TOOL_ARGS', 'CLAUDE_TOOL_PARAMS', 'TOOL_INPUT'],
  'tool_input.file_path': [
    'CLAUDE_FILE_PATH',
    'CLAUDE_FILE_PATHS',
    'CLAUDE_FILE',
    'CLAUDE_TOOL_INPUT_FILE_PATH',
    'TOOL_INPUT_FILE_PATH',
    'TOOL_INPUT_file_path',
    'TOOL_INPUT_PATH',
  ],
  'tool_input.command': ['CLAUDE_COMMAND', 'CLAUDE_TOOL_INPUT_COMMAND', 'TOOL_INPUT_command'],
  tool_name: ['CLAUDE_TOOL_NAME', 'TOOL_NAME'],
  tool_response: ['CLAUDE_TOOL_OUTPUT', 'CLAUDE_TOOL_RESULT', 'TOOL_OUTPUT', 'TOOL_RESULT'],
  prompt: ['CLAUDE_USER_PROMPT', 'CLAUDE_PROMPT', 'USER_PROMPT'],
  message: ['CLAUDE_NOTIFICATION'],
  session_id: ['CLAUDE_SESSION_ID'],
  hook_event_name: ['CLAUDE_EVENT_TYPE', 'CLAUDE_HOOK_EVENT'],
};

/** Variables that people expect and no host sets, each with the field of the hook's input that holds the value. */
export const onlyInInput = new Map(
  Object.entries(NAMES_BY_FIELD).flatMap(([field, names]) => names.map((name) => [name, field] as const)),
);
