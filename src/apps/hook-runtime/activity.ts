// The bundle that the activity hooks load. docs/reference/hook-scripts.md describes these functions to users.
export { record, waitForBackgroundHooks } from '../../sessions/activity/record';
export { handle, observe, replace } from './handle';
