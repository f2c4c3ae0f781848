import { count } from '../../../platform/text';
import { SEVERITIES } from '../../context/audit/audit';
import { isForeign } from '../../context/files/kinds';
import { listed } from '../../tasks/session/wording';
import type { Action } from '../action';
import { inLines, newAmong } from '../findings';
import { fullAudit } from './full-audit';
import { miniAudit } from './mini-audit';

const DEFAULTS = { secrets: 0, high: 0, medium: Infinity, low: Infinity };

export const auditGate: Action = async (context) => {
  const { shared, settings, event } = context;
  // With no audit before it in the chain, it makes its own.
  if (!shared.findings) await (event.hook === 'post-epic' ? fullAudit : miniAudit)(context);
  const { findings } = shared;
  if (!findings) return { status: 'skipped', message: 'No file has changed.', isRoutine: true };

  const most = (kind: keyof typeof DEFAULTS): number =>
    settings.config.actions.get('audit-gate')?.thresholds?.[kind] ?? DEFAULTS[kind];
  const secrets = findings.filter(({ kind }) => kind === 'secret');
  const fresh = await newAmong(
    context,
    findings.filter(({ kind, severity }) => kind !== 'secret' && most(severity) < Infinity),
  );
  // What has long been in other people's code is reported, but is not this work's to put right.
  const counted = [
    ...secrets.filter(({ file }) => !isForeign(file)),
    ...(await newAmong(
      context,
      secrets.filter(({ file }) => isForeign(file)),
    )),
  ];
  const breaches = [
    { name: 'secret', limit: most('secrets'), found: counted },
    ...SEVERITIES.map((severity) => ({
      name: `new ${severity}-severity finding`,
      limit: most(severity),
      found: fresh.filter((finding) => finding.severity === severity),
    })),
  ].filter(({ found, limit }) => found.length > limit);
  if (breaches.length === 0) return { status: 'success', message: 'The audit is within its thresholds.' };
  const sentences = breaches.map(
    ({ name, limit, found }) =>
      `Found ${count(found.length, name)}, where ${limit || 'none'} may pass (${listed(found.map(({ file, line }) => `${file}:${line}`))}).`,
  );
  return {
    status: 'failed',
    message: sentences.join(' '),
    detail: inLines(breaches.flatMap(({ found }) => found)),
  };
};
