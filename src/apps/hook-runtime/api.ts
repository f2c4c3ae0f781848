// Every function that a hook script can call, as docs/reference/hook-scripts.md describes them.
// This file is built once for each name in hook-bundles.json. A bundle holds only the modules that its shipped
// scripts use, and loads any other on first use, from the bundle of that module's name.
export { deny, handle, observe, replace } from './handle';

export { record, waitForBackgroundHooks } from './activity';
export { beforeCommit, runCommitActions, stageStructure } from './commit';
export { handOver, overview } from './context';
export { objectionToReader } from './guard';
export { asFailure, writeHandoff } from './handoff';
export { lastTaskReminder, taskSuggestion } from './prompt';
export { pruneLogs, taskBriefing, taskReminder } from './session';
export { runSessionHooks, workflowNews } from './workflow';
