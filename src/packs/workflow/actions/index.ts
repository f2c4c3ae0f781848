import type { Action } from '../action';
import type { BuiltIn } from '../catalogue';
import { auditGate } from './audit-gate';
import { blockTask } from './block-task';
import { captureKnowledge } from './capture-knowledge';
import { checkBlockers } from './check-blockers';
import { commit } from './commit';
import { detectSpike } from './detect-spike';
import { finalSync } from './final-sync';
import { fullAudit } from './full-audit';
import { lint } from './lint';
import { logError } from './log-error';
import { miniAudit } from './mini-audit';
import { notify } from './notify';
import { quickTest } from './quick-test';
import { recover } from './recover';
import { suggestNext } from './suggest-next';
import { suggestSkills } from './suggest-skills';
import { summary } from './summary';
import { sync } from './sync';
import { test } from './test';
import { verifyClean } from './verify-clean';

export const BUILT_IN: Readonly<Record<BuiltIn, Action>> = {
  'verify-clean': verifyClean,
  'check-blockers': checkBlockers,
  'suggest-skills': suggestSkills,
  sync,
  'quick-test': quickTest,
  commit,
  'detect-spike': detectSpike,
  'capture-knowledge': captureKnowledge,
  test,
  'mini-audit': miniAudit,
  'full-audit': fullAudit,
  'audit-gate': auditGate,
  'log-error': logError,
  'block-task': blockTask,
  recover,
  notify,
  'suggest-next': suggestNext,
  lint,
  'final-sync': finalSync,
  summary,
};
