// Makes a case of a payload. A case is committed, so it holds no secret, file content or path of this machine.
import { basename, join } from 'node:path';
import { stringify } from 'yaml';
import { capabilityOf } from '../../hosts';
import type { Host, ProjectContext } from '../../hosts/host';
import type { HookOutcome } from '../../hosts/simulator';
import { Refusal } from '../../platform/errors';
import { editFile, setText, type TextChange } from '../../platform/file-change';
import { TESTS_FOLDER } from '../../platform/layout';
import { redact } from '../../platform/secrets/redact';
import { clip, lineEndOf, oneLine, withLineEnds } from '../../platform/text';
import { asText, isFields, type Fields } from '../../platform/unknown';
import type { Inventory } from '../inventory/model';
import { formatCall } from '../simulation/call';
import { payloadFor } from '../simulation/payload';
import { movePaths, titleOf, type Scenario } from '../simulation/scenario';
import { parseTestFile } from './cases';
import { withoutFileContent } from './file-content';

const SAVED_FILE = `${TESTS_FOLDER}/saved.yaml`;
const MAX_FIELD_LENGTH = 200;
/** Fields that differ in each session, or that hold what a file, a tool or the model has said. */
const LEFT_OUT =
  /(^|_)(id|cwd|timestamp|transcript|content|contents|string|str|code|new_source|text|body|data|diff|patch|response|result|output|message|summary|calls)(_|$)/i;
/** After what separates words, after an option's letter as in `-I/opt`, or after a colon that is no URL's. */
const ABSOLUTE_PATH =
  /(?:(?<![^\s"'`=([{<>|;&,])|(?<=\s-[A-Za-z])|(?<=:)(?!\/\/))(?:file:\/\/)?(?:\/|[A-Za-z]:[\\/]|\\\\\w+\\)(?:\\ |[^\s"'`()[\]{}<>|;&,:])+/g;
/** The same on every machine, and often the very point of a case. */
const SYSTEM_PATH = /^\/(\*|[^/]+\/?|(etc|dev|bin|usr)\/(?!home\/).*)$/;

/** What of a payload is safe to share. Without `event`, it is about the whole call. */
export function scenarioToSave(inventory: Inventory, host: Host, payload: Fields, event?: string): Scenario {
  const call = capabilityOf(host, 'simulator').callIn(payload);
  const clean = (text: string): string => redact(withoutPaths(text, inventory));
  if (call?.argument !== undefined) {
    const argument =
      call.tool === host.hookFacts.toolFor.shell ? withoutFileContent(call.argument) : call.argument;
    return { event, call: { tool: call.tool, argument: clean(argument) } };
  }
  const sample = payloadFor(
    inventory,
    host,
    { event: asText(payload.hook_event_name) ?? event ?? '', matcher: '' },
    call,
  );
  const own = Object.entries(payload).filter(([key, value]) =>
    call
      ? /^tool_?(input|args)$/i.test(key)
      : key !== 'hook_event_name' && JSON.stringify(value) !== JSON.stringify(sample[key]),
  );
  return { event, call: call && { tool: call.tool }, payload: shareable(Object.fromEntries(own), clean) };
}

/** Adds a case to the end of the file of saved ones. */
export function appendCase(
  { project, disk }: ProjectContext,
  host: Host,
  scenario: Scenario,
  expect: HookOutcome,
): TextChange {
  const { call, event, payload = {} } = scenario;
  const written = {
    name: clip(oneLine(`${expect} for ${titleOf(scenario)}`), 80),
    event,
    call: call && formatCall(call),
    payload: Object.keys(payload).length > 0 ? payload : undefined,
    expect,
    hosts: [host.id],
  };
  const path = join(project, SAVED_FILE);
  const before = disk.readText(path);
  const old = before?.text ?? '';
  const gap = old.trim() === '' ? '' : old.endsWith('\n') ? '\n' : '\n\n';
  const text = withLineEnds(gap + stringify([written], { lineWidth: 0 }), lineEndOf(old));
  if (
    parseTestFile({ path, text: old + text }).cases.length <= parseTestFile({ path, text: old }).cases.length
  )
    throw new Refusal(`This case cannot be added to ${SAVED_FILE}. Fix or rename that file first.`);
  return before
    ? editFile(before, { start: old.length, end: old.length, text })
    : setText(path, before, text);
}

function shareable(fields: Fields, clean: (text: string) => string): Fields {
  const valueOf = (value: unknown, key: string): unknown => {
    if (isFields(value)) return shareable(value, clean);
    if (Array.isArray(value))
      return value.map((item) => valueOf(item, key)).filter((item) => item !== undefined);
    if (typeof value !== 'string') return value;
    if (value.length > MAX_FIELD_LENGTH || value.includes('\n')) return undefined;
    // Some values are secrets only by their name.
    const named = JSON.stringify({ [key]: value });
    return redact(value) === value && redact(named) !== named ? '[redacted]' : clean(value);
  };
  const entries = Object.entries(fields).map(
    ([key, value]) =>
      [
        key,
        LEFT_OUT.test(key.replace(/(?<=[a-z])(?=[A-Z])/g, '_')) ? undefined : valueOf(value, key),
      ] as const,
  );
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function withoutPaths(text: string, { project, environment, disk }: ProjectContext): string {
  const moved = (result: string, folder: string, name: string): string =>
    movePaths(movePaths(result, folder, name), folder.replaceAll(' ', '\\ '), name);
  const relative = [project, disk.realPath(project)].reduce(
    (result, folder) => moved(result, folder, '.'),
    text,
  );
  return moved(relative, environment.home, '~')
    .replace(/^\.[\\/](?=\S*$)/, (start) => (text.startsWith('.') ? start : ''))
    .replace(ABSOLUTE_PATH, (path) =>
      SYSTEM_PATH.test(path) ? path : `../outside/${basename(path.replace(/\\(?! )/g, '/'))}`,
    );
}
