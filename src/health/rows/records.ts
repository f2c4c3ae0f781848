import { eventOf, type Item } from '../../analysis/inventory/item';
import type { Inventory } from '../../analysis/inventory/model';
import { itemReadings } from '../../analysis/inventory/readers';
import { namesInUse } from '../../analysis/skills/skill-facts';
import type { Remark } from '../../analysis/status/remark';
import { plainValue } from '../../formats/tree';
import type { Disk } from '../../platform/disk';
import { count } from '../../platform/text';
import { asFields } from '../../platform/unknown';
import { formatDuration } from '../../sessions/activity/step';
import { evidenceOf, type Evidence } from '../../sessions/evidence/evidence';
import { sourceOf, SOURCES, traceKey } from '../../sessions/evidence/sources';
import { DAYS, type TraceIndex } from '../../sessions/evidence/trace-index';
import { recordedLabelOf, tracedNameOf } from '../../sessions/steps/hook-finder';
import type { Component } from '../../setup/components/catalogue';
import { hookTimesOf } from './hook-time';
import type { Health, Row } from './model';

const RUNNING_STATES = ['healthy', 'suspect', 'modified', 'outdated'];

export function traceKeysOf(item: Item, inventory: Inventory, component?: Component): string[] {
  return itemReadings(item, inventory).flatMap((each) =>
    each.file.kind === 'skill' && !each.hook
      ? namesInUse(each.file, inventory).map((name) => traceKey(each.file.host.id, 'skill', name))
      : keysOfReading(each, component),
  );
}

function keysOfReading(item: Item, component?: Component): string[] {
  const { file, hook } = item;
  if (!hook) return [traceKey(file.host.id, file.kind, file.name)];
  const { async, args } = asFields(plainValue(hook.handler));
  const label = recordedLabelOf({ file, hook });
  const logged = component?.packs.includes('activity') ? component.triggers : [];
  return [
    // The host names no background hook, and Tackle's own never fail in its eyes.
    traceKey(file.host.id, 'hook', eventOf(item), async === true && !component ? '' : label),
    ...(file.host.tracing && hook.command && !args
      ? [traceKey('traced', 'hook', '', tracedNameOf({ file, hook }))]
      : []),
    ...logged.map(({ event }) => traceKey('log', 'hook', event)),
  ];
}

/** Adds to each row what the hosts' transcripts and Tackle's log say of it. It changes no state. */
export function withRecords(health: Health, traces: TraceIndex, disk: Disk): Health {
  const owners = new Map<string, Set<string>>();
  for (const { traceKeys = [], path, kind } of health.rows)
    for (const key of kind === 'hook' ? traceKeys : [])
      owners.set(key, (owners.get(key) ?? new Set<string>()).add(path));
  const rows = health.rows.map((row): Row => {
    if (!row.traceKeys?.length) return row;
    // Two hooks that the host calls by one name cannot be told apart. Those that share a command share its time.
    const keys = [...new Set(row.traceKeys)].filter(
      (key) => sourceOf(key) === 'traced' || (owners.get(key)?.size ?? 1) === 1,
    );
    const evidence = evidenceOf(traces, keys);
    const failedAt = evidence?.lastFailure?.timeMs ?? 0;
    const isChanged = row.path !== row.location.file && (disk.stat(row.path)?.mtimeMs ?? 0) > failedAt;
    const isFailing = Boolean(evidence?.failingStreak) && !isChanged && RUNNING_STATES.includes(row.state);
    return {
      ...row,
      record: {
        evidence,
        isFailing,
        brief: briefOf(row, evidence, isFailing),
        sentences: sentencesOf(row, evidence),
      },
      remarks: [...(evidence ? failureRemark(row, evidence, isFailing) : []), ...row.remarks],
    };
  });
  const hookTimes = hookTimesOf(health.waits, (item) => evidenceOf(traces, keysOfReading(item))?.medianMs);
  return { ...health, rows, hookTimes };
}

function briefOf({ kind, state }: Row, evidence: Evidence | undefined, isFailing: boolean): string {
  if (kind !== 'hook') return evidence ? count(evidence.count, 'use') : '';
  if (evidence && isFailing) return evidence.failingStreak > 1 ? 'fails each time' : 'failed last time';
  if (evidence?.medianMs !== undefined) return formatDuration(evidence.medianMs);
  return RUNNING_STATES.includes(state) ? 'not measured' : '';
}

function sentencesOf({ kind, traceKeys = [] }: Row, evidence: Evidence | undefined): string {
  const silence = kind === 'hook' ? [...new Set(traceKeys.map((key) => SOURCES[sourceOf(key)].silence))] : [];
  if (!evidence)
    return [
      `No record from this project in the last ${DAYS} days. It may still have ${kind === 'hook' ? 'run' : 'been used'}.`,
      ...silence,
    ]
      .join(' ')
      .trim();
  const { lastMs, medianMs } = evidence;
  return kind === 'hook'
    ? `Its last run on record was at ${timeOf(lastMs)}.${medianMs === undefined ? '' : ` It usually takes ${formatDuration(medianMs)}.`}`
    : `${count(evidence.count, 'use')} on record in this project in the last ${DAYS} days, the last at ${timeOf(lastMs)}.`;
}

function failureRemark(
  { location }: Row,
  { lastFailure, failingStreak }: Evidence,
  isFailing: boolean,
): Remark[] {
  if (!lastFailure) return [];
  const { message, timeMs } = lastFailure;
  const what = !isFailing
    ? 'It last failed'
    : failingStreak > 1
      ? `Each of its last ${failingStreak} runs failed, the last`
      : 'Its last run failed';
  return [
    {
      severity: isFailing ? 'error' : 'info',
      message: `${message} (${what} at ${timeOf(timeMs)}.)`,
      location,
    },
  ];
}

function timeOf(timeMs: number): string {
  return new Date(timeMs).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}
