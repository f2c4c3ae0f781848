/** Set for Run This Hook and the doctor, whose made-up events must leave no trace. */
export function isDryRun(): boolean {
  return Boolean(process.env.TACKLE_DRY_RUN);
}
