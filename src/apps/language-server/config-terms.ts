// The keys and values that can stand at each place of the configuration.
import { RULES } from '../../analysis/rules';
import { CHECK_KEYS, LEVELS } from '../../analysis/rules/config';
import { ACTIONS, HOOKS, MODES } from '../../packs/workflow/catalogue';
import { KEYS } from '../../packs/workflow/config/model';

/** Names with what they mean. */
export type Terms = Readonly<Record<string, string>>;

const OTHER_KEYS = {
  preferences: 'How you want the agent to answer: a text, a list or a table.',
  check: 'Settings for the diagnostics, in the editor and in CI.',
};
const BUILT_IN = mapped(ACTIONS, ({ description }) => description);
const HOOK_TERMS = mapped(
  HOOKS,
  ({ fires, actions }) => `Fires ${fires}. By default it runs ${actions.join(', ')}.`,
);

/** `path` is the keys that lead to the table. */
export function keysIn(path: readonly string[]): Terms {
  const [top, name, inner] = path;
  if (top === 'hooks') return [HOOK_TERMS, KEYS.hook][path.length - 1] ?? {};
  if (top === 'check')
    return name === 'rules' ? undescribed(RULES.map(({ id }) => id)) : name ? {} : CHECK_KEYS;
  if (top !== 'actions') return top ? {} : { ...KEYS.top, ...OTHER_KEYS };
  if (!name) return BUILT_IN;
  const { thresholds, ...usual } = KEYS.action;
  if (name !== 'audit-gate') return inner ? {} : usual;
  return inner === 'thresholds' ? KEYS.thresholds : inner ? {} : { ...usual, thresholds };
}

/** `path` ends with the value's own key. `own` are the actions that the file defines. */
export function valuesOf(path: readonly string[], own: readonly string[]): Terms {
  const [top, name, key] = path;
  if (top === 'mode') return MODES;
  if (top === 'check') return name === 'rules' && key ? undescribed(LEVELS) : {};
  if (top === 'hooks' && key === 'actions')
    return { ...Object.fromEntries(own.map((each) => [each, 'An action of your own.'])), ...BUILT_IN };
  const isSwitch = (top === 'hooks' && key === 'enabled') || (top === 'actions' && key === 'critical');
  return isSwitch ? undescribed(['true', 'false']) : {};
}

function mapped<T>(table: Readonly<Record<string, T>>, describe: (facts: T) => string): Terms {
  return Object.fromEntries(Object.entries(table).map(([name, facts]) => [name, describe(facts)]));
}

function undescribed(names: readonly string[]): Terms {
  return Object.fromEntries(names.map((name) => [name, '']));
}
