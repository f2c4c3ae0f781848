import type { Action } from '../action';
import { auditFor } from '../findings';

export const fullAudit: Action = (turn) => auditFor(turn);
