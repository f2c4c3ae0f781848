import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Host } from '../../hosts/host';
import { attempt } from '../../platform/errors';
import type { ScratchCopy } from '../../platform/scratch-copy';
import { clip, withLineEnds } from '../../platform/text';
import { hostsOfProject } from '../inventory/activation';
import type { Inventory } from '../inventory/model';
import { occurrencesOn } from '../simulation/scenario';
import { simulate } from '../simulation/simulate';
import type { Verdict } from '../simulation/verdict';
import type { TestCase } from './cases';

export interface Mismatch {
  /** One sentence. */
  readonly message: string;
  readonly expected: string;
  readonly actual: string;
}

export interface TestResult {
  readonly test: TestCase;
  readonly verdict: Verdict;
  /** None, where the case has passed. */
  readonly mismatches: readonly Mismatch[];
  readonly durationMs: number;
}

/** A host without the case's tool or event is left out. Where that leaves none, they stay, so that the case counts. */
export function hostsToTest(test: TestCase, inventory: Inventory): readonly Host[] {
  const hosts = test.hosts ?? hostsOfProject(inventory).filter(({ simulator }) => simulator);
  const able = hosts.filter((host) => occurrencesOn(host, test).length > 0);
  return able.length > 0 ? able : hosts;
}

/** Approval is one person's step on one machine, so no test depends on it. */
export async function runTest(
  inventory: Inventory,
  copy: ScratchCopy,
  test: TestCase,
  host: Host,
  signal?: AbortSignal,
): Promise<TestResult> {
  const started = performance.now();
  const verdict = await simulate(inventory, copy, host, test, { assumesApproval: true, signal });
  const mismatches = [
    ...wrongOutcome(test, verdict),
    ...missingMessage(test, verdict),
    ...wrongFiles(test, copy),
  ];
  return { test, verdict, mismatches, durationMs: Math.round(performance.now() - started) };
}

/** Someone's rule that spares them a question does not fail a case about the hooks. */
function wrongOutcome({ expect }: TestCase, { outcome, hooksOutcome }: Verdict): Mismatch[] {
  return expect === outcome || (outcome === 'allow' && expect === hooksOutcome)
    ? []
    : [{ message: `Expected ${expect}, but got ${outcome}.`, expected: expect, actual: outcome }];
}

function missingMessage({ message }: TestCase, { toModel = '' }: Verdict): Mismatch[] {
  return message === undefined || toModel.normalize().includes(message.normalize())
    ? []
    : [{ message: `The model is not told ${JSON.stringify(message)}.`, expected: message, actual: toModel }];
}

function wrongFiles({ expectFiles }: TestCase, { project }: ScratchCopy): Mismatch[] {
  return [...expectFiles].flatMap(([path, expected]) => {
    const actual = attempt(() => withLineEnds(readFileSync(resolve(project, path), 'utf8'), '\n'));
    if (actual === expected) return [];
    const message =
      actual === undefined
        ? `${path} is missing.`
        : `${path} holds ${JSON.stringify(clip(actual, 200))}, not ${JSON.stringify(clip(expected, 200))}.`;
    return [{ message, expected, actual: actual ?? '' }];
  });
}
