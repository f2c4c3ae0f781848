// The settings and policies that switch a hook, skill or agent off.
import { asFields, asList, asText } from '../../platform/unknown';
import type { ItemRef } from '../host';
import { fitsWildcards } from '../patterns';
import { valueIn, type LoadedSettings, type OffSwitch, type Setting } from '../switches';
import type { FoundPlugin } from './plugins';

type Files = readonly LoadedSettings[];

const SKILL_OVERRIDES = 'skillOverrides';
const LOCK = ['strictPluginOnlyCustomization'];
const DENY = ['permissions', 'deny'];
/** Each starts the host without anyone's customizations. */
const BARE_MODES = ['CLAUDE_CODE_SAFE_MODE', 'CLAUDE_CODE_SIMPLE'];

const broad = (files: Files, path: string[], isOff?: OffSwitch['isOff']): OffSwitch => ({
  files,
  path,
  value: true,
  isOff,
  isBroad: true,
});

const within = (files: Files, ...scopes: string[]): Files =>
  files.filter(({ scope }) => scopes.includes(scope));

export function switchesFor(files: Files, item: ItemRef, plugin?: FoundPlugin): OffSwitch[] {
  const policy = within(files, 'managed');
  const isForced = plugin && policy.some((file) => valueIn(file, ['enabledPlugins', plugin.id]) === true);
  const isManaged = item.scope === 'managed' || isForced === true;
  return [
    ...(plugin?.isAmongSkills ? pluginSwitches(files, plugin) : []),
    ...(item.kind === 'hook' && isManaged
      ? [broad(policy, ['disableAllHooks'])]
      : restrictions(files, item, plugin)),
    ...ownSwitches(files, item),
  ];
}

/** An installed plugin that is off is not listed at all. */
function pluginSwitches(files: Files, { id, manifest }: FoundPlugin): OffSwitch[] {
  const path = ['enabledPlugins', id];
  const isChosen = files.some((file) => valueIn(file, path) !== undefined);
  return [{ ...(isChosen ? broad(files, path) : broad([manifest], ['defaultEnabled'])), value: false }];
}

function restrictions(files: Files, { kind, scope }: ItemRef, plugin?: FoundPlugin): OffSwitch[] {
  const policy = within(files, 'managed');
  const isLockedOut = (locked: unknown): boolean => {
    // The lists of all policy files add up.
    const listed = Array.isArray(locked) ? policy.flatMap((file) => asList(valueIn(file, LOCK))) : [];
    const kinds = locked === true ? ['hooks', 'skills', 'agents'] : listed;
    return plugin
      ? plugin.isAmongSkills && kinds.length > 0
      : scope !== 'managed' && kinds.includes(`${kind}s`);
  };
  const isOn = (value: unknown): boolean => /^(1|true|yes|on)$/i.test(String(value));
  const common = [
    broad(policy, LOCK, isLockedOut),
    ...BARE_MODES.map((name) => broad(within(files, 'managed', 'user'), ['env', name], isOn)),
  ];
  if (kind !== 'hook') return common;
  return [
    // A project can switch hooks off, but not back on for a user who has.
    broad(within(files, 'managed', 'local', 'project'), ['disableAllHooks']),
    broad(within(files, 'managed', 'local', 'user'), ['disableAllHooks']),
    // A value that the host cannot read counts as the stricter one.
    broad(policy, ['allowManagedHooksOnly'], (value) => value !== false && value !== null),
    ...common,
  ];
}

function ownSwitches(all: Files, { kind, name, scope, hook }: ItemRef): OffSwitch[] {
  // A switch is one person's choice, so it never goes into the file that the project shares.
  const into = all.findLast((file) => file.scope === (scope === 'user' ? 'user' : 'local'));
  const denied = (isItem: OffSwitch['isItem']): OffSwitch => ({
    files: all,
    path: DENY,
    value: true,
    isItem,
    isBroad: true,
  });
  switch (kind) {
    case 'hook':
      return hook?.handler.type === 'http' ? urlSwitch(all, String(hook.handler.url)) : [];
    case 'skill':
      return [
        ...(scope === 'plugin' ? [] : [{ files: all, into, path: [SKILL_OVERRIDES, name], value: 'off' }]),
        denied((rule) => rule === 'Skill' || rule === 'Skill(*)'),
        { ...denied((rule) => narrowed(String(rule), 'Skill', name) !== undefined), staysListed: true },
      ];
    case 'agent':
      return [
        {
          files: all,
          into,
          path: DENY,
          value: `Agent(${name})`,
          isItem: (rule) => rule === `Agent(${name})` || rule === `Task(${name})`,
        },
        denied((rule) => /^(Agent|Task)(\(\*\))?$/.test(String(rule))),
      ];
  }
}

/** The lists of all files add up. */
function urlSwitch(files: Files, url: string): OffSwitch[] {
  const path = ['allowedHttpHookUrls'];
  const patterns = files.flatMap((file) => asList(valueIn(file, path)));
  return [broad(files, path, () => !patterns.some((pattern) => fitsWildcards(String(pattern), url)))];
}

export function restraintsOn(settings: Files, { kind, name }: ItemRef): Setting[] {
  const [override] = settings.flatMap(({ values }) => asText(asFields(values[SKILL_OVERRIDES])[name]) ?? []);
  const rules = ['deny', 'ask'].flatMap((list) =>
    settings
      .flatMap(({ values }) => asList(asFields(values.permissions)[list]))
      .flatMap((rule) => narrowed(String(rule), kind === 'agent' ? 'Agent' : 'Skill', name) ?? [])
      .map((value) => ({ path: ['permissions', list], value, isItem: (item: unknown) => item === value })),
  );
  const isOverridden = kind === 'skill' && override !== undefined && override !== 'on';
  return [...(isOverridden ? [{ path: [SKILL_OVERRIDES, name], value: override }] : []), ...rules];
}

/** A permission rule for this one name, if `rule` covers it: by itself, by a prefix or as one of all. */
function narrowed(rule: string, tool: string, name: string): string | undefined {
  const [, ruled, target = '*'] = /^(\w+)(?:\(\/?(.*)\))?$/.exec(rule.replace(/^Task\b/, 'Agent')) ?? [];
  const covers = target.endsWith('*') ? name.startsWith(target.replace(/[ :]?\*$/, '')) : target === name;
  return ruled === tool && covers ? `${tool}(${name})` : undefined;
}
