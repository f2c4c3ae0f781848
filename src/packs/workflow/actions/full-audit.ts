import type { Action } from '../action';
import { auditFor } from '../findings';

export const fullAudit: Action = (context) => auditFor(context);
