import { describedTools } from '../../described';
import generated from '../generated/tools.json';

export const tools = describedTools(generated.names, {
  Agent: 'Starts a subagent.',
  AskUserQuestion: 'Asks the user to choose between answers.',
  Bash: 'Runs a shell command.',
  CronCreate: 'Schedules a prompt.',
  CronDelete: 'Cancels a scheduled prompt.',
  CronList: 'Lists the scheduled prompts.',
  Edit: 'Replaces text in a file.',
  EnterPlanMode: 'Switches to plan mode.',
  EnterWorktree: 'Moves the session into a git worktree.',
  ExitPlanMode: 'Presents a plan for approval.',
  ExitWorktree: 'Moves the session out of its worktree.',
  Glob: 'Finds files by name.',
  Grep: 'Searches the contents of files.',
  ListAgents: 'Lists the agents that can be sent a message.',
  ListMcpResourcesTool: 'Lists the resources of MCP servers.',
  LSP: 'Asks a language server about code.',
  Monitor: 'Watches the output of a background command.',
  NotebookEdit: 'Changes a cell of a Jupyter notebook.',
  PowerShell: 'Runs a PowerShell command.',
  Read: 'Reads a file.',
  ReadMcpResourceTool: 'Reads a resource of an MCP server.',
  ReportFindings: 'Reports the findings of a review.',
  ScheduleWakeup: 'Sets when the agent goes on by itself.',
  SendMessage: 'Sends a message to another agent.',
  Skill: 'Loads a skill.',
  StructuredOutput: 'Hands in an answer that follows a JSON schema.',
  TaskCreate: 'Adds a task to the task list.',
  TaskGet: 'Reads a task of the task list.',
  TaskList: 'Shows the task list.',
  TaskStop: 'Stops background work.',
  TaskUpdate: 'Changes a task of the task list.',
  TodoWrite: 'Rewrites the to-do list.',
  ToolSearch: 'Loads tools that were held back.',
  WebFetch: 'Fetches a web page.',
  WebSearch: 'Searches the web.',
  Workflow: 'Runs a script that directs subagents.',
  Write: 'Creates or overwrites a file.',
});

/** A matcher that names a tool as it used to be called still matches. */
export const currentNames = new Map(Object.entries(generated.formerNames));

export function namesOf(tool: string): string[] {
  return [tool, ...[...currentNames.keys()].filter((former) => currentNames.get(former) === tool)];
}

export const toolFor = {
  shell: 'Bash',
  read: 'Read',
  edit: 'Edit',
  write: 'Write',
  grep: 'Grep',
  glob: 'Glob',
  fetch: 'WebFetch',
  search: 'WebSearch',
  skill: 'Skill',
  agent: 'Agent',
  plan: 'TodoWrite',
  ask: 'AskUserQuestion',
};
