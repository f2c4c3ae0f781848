import { describedTools } from '../described';
import generated from './generated/tools.json';

export const tools = describedTools(generated.names, {
  activate_skill: 'Loads a skill.',
  ask_user: 'Asks the user a question.',
  complete_task: "Hands in a subagent's result.",
  enter_plan_mode: 'Switches to plan mode.',
  exit_plan_mode: 'Presents a plan for approval.',
  get_internal_docs: "Reads the host's own manual.",
  glob: 'Finds files by name.',
  google_web_search: 'Searches the web.',
  grep_search: 'Searches the contents of files.',
  invoke_agent: 'Starts a subagent.',
  list_background_processes: 'Lists the commands that run in the background.',
  list_directory: 'Lists a folder.',
  list_mcp_resources: 'Lists the resources of MCP servers.',
  read_background_output: 'Reads the output of a command in the background.',
  read_file: 'Reads a file.',
  read_many_files: 'Reads several files at once.',
  read_mcp_resource: 'Reads a resource of an MCP server.',
  replace: 'Replaces text in a file.',
  run_shell_command: 'Runs a shell command.',
  tracker_add_dependency: 'Makes one tracked task wait for another.',
  tracker_create_task: 'Adds a task to the tracker.',
  tracker_get_task: 'Reads a tracked task.',
  tracker_list_tasks: 'Lists the tracked tasks.',
  tracker_update_task: 'Changes a tracked task.',
  tracker_visualize: 'Draws the tracked tasks.',
  update_topic: 'Says what the agent is working on.',
  web_fetch: 'Fetches a web page.',
  write_file: 'Creates or overwrites a file.',
  write_todos: 'Rewrites the to-do list.',
});

export const toolFor = {
  shell: 'run_shell_command',
  read: 'read_file',
  edit: 'replace',
  write: 'write_file',
  grep: 'grep_search',
  glob: 'glob',
  fetch: 'web_fetch',
  search: 'google_web_search',
  skill: 'activate_skill',
  agent: 'invoke_agent',
  plan: 'write_todos',
  ask: 'ask_user',
};

export const mistakenTools = new Map(
  Object.entries({
    MultiEdit: 'replace',
    Task: 'invoke_agent',
    LS: 'list_directory',
    run_command: 'run_shell_command',
    ...generated.formerNames,
  }),
);

const OTHER_NAMES = /^(\*|discovered_tool_.*|mcp_(\*|[A-Za-z\d.:-]+_(\*|_*[A-Za-z\d.:-][\w.:-]*)))$/;

/** Whether an agent's `tools` may hold this name. */
export function isListable(name: string): boolean {
  return (
    [...generated.listable, ...Object.keys(generated.formerNames)].includes(name) || OTHER_NAMES.test(name)
  );
}
