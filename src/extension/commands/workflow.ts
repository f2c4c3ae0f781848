export function toggleWorkflowHook(): void {}
export function setWorkflowMode(): void {}
export function showWorkflowHistory(): void {}
