// What settings and manifests may hold. The host is given a value of each kind at each place, and judges them.
import { claudeCommand, runClaude } from '../../test/support/claude.js';
import { askCodex } from '../../test/support/codex.js';
import { Sandbox } from '../../test/support/sandbox.js';
import { command, table } from './support.js';

const BY_TYPE = { string: '?', number: 1, boolean: true, array: [], object: {} };
const MAX_DEPTH = 4;
/** Words that the host may take although its schema leaves them out. */
const UNLISTED = ['manual'];
/** The same for the keys of a command's handler. */
const HIDDEN_KEYS = ['rewakeMessage', 'rewakeSummary'];
const PROBES = {
  ...BY_TYPE,
  null: null,
  name: 'a',
  fraction: 1.5,
  low: -1e9,
  high: 1e15,
  ...Object.fromEntries(UNLISTED.map((word) => [word, word])),
};
/** The doctor's words for a fault that costs only its own value. */
const PASSED_OVER = /ignor|skipp|remov|dropp|treat/i;
/** Each has rules of its own. */
const ELSEWHERE = /^(hooks|permissions\.(allow|ask|deny)\.0)$/;

export async function claude() {
  const schema = await settingsSchema();
  const complaints = await complaintsAbout(schema);
  const judged = (isMeant) =>
    shapeOf(schema, [], (path, probe) =>
      complaints.some(
        (each) => each.path === path.join('.') && each.probe === probe && isMeant(each.message),
      ),
    );
  return {
    settings: judged((message) => !PASSED_OVER.test(message)),
    ignoredSettings: judged((message) => PASSED_OVER.test(message)),
    handlers: await handlerShapes(schema),
    ...(await manifestShapes()),
  };
}

/** The keys of config.toml. */
export async function codex() {
  const { config } = await askCodex(new Sandbox(), (ask) => ask('config/read', {}));
  return { configKeys: Object.keys(config).sort() };
}

/** The host forgives no fault in a handler. A key that its schema hides is real if a wrong value is a fault. */
async function handlerShapes(schema) {
  const { anyOf } = schema.properties.hooks.additionalProperties.items.properties.hooks.items;
  const hidden = {};
  for (const key of HIDDEN_KEYS) {
    const hooks = { Stop: [{ hooks: [{ ...command('true'), [key]: 1 }] }] };
    const { stdout } = await claudeCommand(new Sandbox({ '.claude/settings.json': { hooks } }), ['doctor']);
    if (stdout.includes(key)) hidden[key] = { type: 'string' };
  }
  const shapes = anyOf.map(({ properties, required }) => {
    const type = properties.type.const;
    const all = { ...properties, type: { type: 'string' }, ...(type === 'command' && hidden) };
    const keys = table(Object.keys(all), (key) => shapeOf(all[key], [key], () => true));
    return [type, { types: ['object'], required: required.filter((key) => key !== 'type'), keys }];
  });
  return Object.fromEntries(shapes);
}

/** A built-in skill hands it to the model. It names the places, but not which faults the host forgives. */
async function settingsSchema() {
  const { requests } = await runClaude(new Sandbox(), { prompt: '/update-config' });
  const parts = requests[0].messages.flatMap(({ content }) => content).map((part) => part.text ?? '');
  return JSON.parse(/Settings JSON Schema\s+```json\n([^]*?)\n```/.exec(parts.join('\n'))[1]);
}

/** The places right inside a value. Any item is at `0`, and any member at `a@b`, which is also a plugin's id. */
function childrenOf({ properties, items, additionalProperties: others }, path) {
  const all = properties ?? (items ? { 0: items } : others ? { 'a@b': others } : {});
  return Object.entries(all).filter(
    ([key]) => path.length < MAX_DEPTH && !ELSEWHERE.test([...path, key].join('.')),
  );
}

/** A value that has `probe` at each place that lies `depth` deep. */
function filled(schema, path, depth, probe) {
  if (path.length === depth) return probe;
  const members = childrenOf(schema, path)
    .map(([key, inner]) => [key, filled(inner, [...path, key], depth, probe)])
    .filter(([, value]) => value !== undefined);
  if (members.length === 0) return undefined;
  return schema.items ? [members[0][1]] : Object.fromEntries(members);
}

async function complaintsAbout(schema) {
  const complaints = [];
  for (let depth = 1; depth <= MAX_DEPTH; depth++) {
    for (const [probe, value] of Object.entries(PROBES)) {
      const sandbox = new Sandbox({ '.claude/settings.json': filled(schema, [], depth, value) });
      const { stdout } = await claudeCommand(sandbox, ['doctor']);
      for (const [, path, message] of stdout.matchAll(/ › (\S+): (.*)/g)) {
        const below = path.split('.').length - depth;
        if (below === 0) complaints.push({ path, probe, message });
        if (below === 1 && probe === 'object') complaints.push({ path, probe: 'absent', message });
      }
    }
  }
  return complaints;
}

/** The part of the schema that the host insists on, or nothing if it takes any value here. */
function shapeOf(schema, path, rejects) {
  if (Object.keys(schema).length === 0) return undefined;
  const options = schema.anyOf ?? [schema];
  const declared = (type) => options.filter((option) => option.type?.replace('integer', 'number') === type);
  // In place of some lists, the host takes one name.
  const takesName = declared('string').length === 0 && rejects(path, 'string') && !rejects(path, 'name');
  const types = Object.keys(BY_TYPE).filter(
    (type) => declared(type).length > 0 || !rejects(path, type) || (type === 'string' && takesName),
  );
  const isUrl = declared('string').length === 1 && declared('string')[0].format === 'uri';
  const children = childrenOf(schema, path).map(([key, inner]) => [
    key,
    shapeOf(inner, [...path, key], rejects),
  ]);
  const inside = children.filter(([, shape]) => shape);
  if (inside.length === 0 && !Object.keys(PROBES).some((probe) => rejects(path, probe))) return undefined;
  const words = declared('string').map((option) => option.enum ?? option.const);
  const [number] = declared('number');
  const when = (probe, value) => (rejects(path, probe) ? value : undefined);
  const required = schema.required?.filter((key) => rejects([...path, key], 'absent'));
  return {
    types: path.length > 0 ? types : ['object'],
    nullable: (path.length > 0 && !rejects(path, 'null')) || undefined,
    values:
      words.length > 0 && words.every(Boolean)
        ? when('string', [...words.flat(), ...UNLISTED.filter((word) => !rejects(path, word))])
        : undefined,
    form: when('string', isUrl ? 'url' : takesName ? 'name' : undefined),
    whole: number?.type === 'integer' ? when('fraction', true) : undefined,
    least: when('low', number?.minimum),
    above: when('low', number?.exclusiveMinimum),
    most: number?.maximum < PROBES.high ? when('high', number.maximum) : undefined,
    required: required?.length > 0 ? required : undefined,
    ...(inside.length > 0 &&
      (schema.properties ? { keys: Object.fromEntries(inside) } : { each: inside[0][1] })),
  };
}

/** The host publishes no schema of its manifest. */
const MANIFEST_KEYS = `$schema version description displayName author homepage repository license keywords
  defaultEnabled dependencies hooks commands agents skills outputStyles themes workflows channels mcpServers
  lspServers monitors settings types userConfig`.split(/\s+/);
/** From the widest form of a string to the narrowest. */
const FORMS = {
  any: 'x',
  path: './x',
  json: './x.json',
  md: './x.md',
  types: './x.d.ts',
  url: 'https://example.com',
};
const SINGLES = { ...BY_TYPE, ...FORMS, string: 'x', null: null };
const MANIFEST_PROBES = {
  ...SINGLES,
  ...Object.fromEntries(Object.entries(SINGLES).map(([name, value]) => [`item ${name}`, [value]])),
  'member number': { a: 1 },
  named: { name: 'x' },
};

/** `manifest` is what a plugin needs to load, and `validManifest` what `plugin validate` asks for. */
async function manifestShapes() {
  const probes = Object.entries(MANIFEST_PROBES);
  const cases = MANIFEST_KEYS.flatMap((key) => probes.map(([probe, value]) => ({ key, probe, value })));
  const sandbox = new Sandbox(
    Object.fromEntries(
      cases.map(({ key, value }, index) => [
        `~/.claude/skills/p${index}/.claude-plugin/plugin.json`,
        { name: `p${index}`, [key]: value },
      ]),
    ),
  );
  const listed = JSON.parse((await claudeCommand(sandbox, ['plugin', 'list', '--json'])).stdout);
  const isInvalid = ({ type }) => type === 'manifest-validation-error';
  const loaded = new Set(
    listed.filter(({ errorDetails }) => !errorDetails?.some(isInvalid)).map(({ id }) => id),
  );
  const dropped = cases.filter((_, index) => !loaded.has(`p${index}@skills-dir`));
  const invalid = [];
  for (const [probe, value] of probes) {
    const manifest = { name: 'p', ...Object.fromEntries(MANIFEST_KEYS.map((key) => [key, value])) };
    sandbox.write({ 'p/.claude-plugin/plugin.json': manifest });
    const { stdout } = await claudeCommand(sandbox, ['plugin', 'validate', '--json', 'p']);
    for (const { path, message } of JSON.parse(stdout).manifest.errors)
      if (!/not found/.test(message)) invalid.push({ key: /^[$\w]*/.exec(path)[0], probe });
  }
  return { manifest: manifestShape(dropped), validManifest: manifestShape(invalid) };
}

function manifestShape(rejected) {
  const shapes = MANIFEST_KEYS.map((key) => {
    const takes = (probe) => !rejected.some((each) => each.key === key && each.probe === probe);
    if (Object.keys(MANIFEST_PROBES).every(takes)) return [key, undefined];
    const needsName = !takes('object') && takes('named');
    const shape = singleShape((probe) => takes(probe) || (probe === 'object' && needsName));
    const item = singleShape((probe) => takes(`item ${probe}`));
    // An empty object may be refused for what it lacks, so only a list of strings alone is known to hold no objects.
    const mayHoldObjects =
      item.types.includes('object') || !item.types.includes('string') || key === 'dependencies';
    const each = { ...item, types: [...new Set([...item.types, ...(mayHoldObjects ? ['object'] : [])])] };
    return [
      key,
      {
        ...shape,
        ...(needsName && { required: ['name'], keys: { name: { types: ['string'] } } }),
        ...(shape.types.includes('array') && { each }),
      },
    ];
  });
  return { types: ['object'], keys: Object.fromEntries(shapes) };
}

function singleShape(takes) {
  const forms = Object.keys(FORMS).filter(takes);
  return {
    types: Object.keys(BY_TYPE).filter((type) => (type === 'string' ? forms.length > 0 : takes(type))),
    nullable: takes('null') || undefined,
    form: forms.includes('any')
      ? undefined
      : forms.length > 1 && !forms.includes('path')
        ? 'reference'
        : forms[0],
  };
}
