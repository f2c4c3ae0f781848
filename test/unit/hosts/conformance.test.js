// What every host must do. A new host needs only payloads recorded from its program, in test/data/payloads/<id>.jsonl.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { minimatch } from 'minimatch';
import { adapterFor } from '../../../src/hosts/adapters.ts';
import { ADAPTERS } from '../../../src/hosts/generated/adapters.ts';
import { HOSTS } from '../../../src/hosts/index.ts';
import { foldersOf } from '../../../src/hosts/profile.ts';
import { HOST_TITLES } from '../../../src/hosts/registry.ts';
import { applyPlan } from '../../../src/setup/components/apply.ts';
import { componentsOf, PACKS } from '../../../src/setup/components/catalogue.ts';
import { planInstall } from '../../../src/setup/components/install.ts';
import { contextOf, healthIn, inventoryIn } from '../../support/inventory.js';
import { findingsIn } from '../../support/rules.js';
import { REPOSITORY, Sandbox } from '../../support/sandbox.js';

const RECORDED = join(REPOSITORY, 'test/data/payloads');

/** By the program that sent them, which need not be a host that Tackle knows. */
const PAYLOADS = new Map(
  readdirSync(RECORDED).map((name) => [
    basename(name, '.jsonl'),
    readFileSync(join(RECORDED, name), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ]),
);

const assertAmong = (names, known) =>
  assert.deepEqual(
    [...names].filter((name) => !known.has(name)),
    [],
  );

for (const [id, host] of Object.entries(HOSTS)) {
  const adapter = ADAPTERS[id];
  const { hookFacts, definitionFacts, wiring, simulator } = host;
  const components = componentsOf({ packs: Object.keys(PACKS), hosts: { [id]: true } });
  /** Tackle's name for each event that it wires, by the host's. */
  const wired = new Map(
    components.flatMap(({ triggers }) =>
      triggers.filter(wiring.eventFor).map((each) => [wiring.eventFor(each), each.event]),
    ),
  );

  describe(`the host ${id}`, () => {
    it('goes by its id and title in the registry', () => {
      assert.deepEqual([host.id, adapter.provider, host.title], [id, id, HOST_TITLES[id]]);
      assert.match(id, /^[a-z]+$/, "It starts the names of the host's logs.");
    });

    it('has facts that agree with each other', () => {
      assert.equal(hookFacts.version, definitionFacts.version);
      assertAmong(Object.values(hookFacts.toolFor), hookFacts.tools);
      assertAmong(hookFacts.eventsByOtherName.values(), hookFacts.events);
      assertAmong(
        [...hookFacts.events.values()].flatMap(({ inAgent }) => inAgent ?? []),
        hookFacts.events,
      );
      assertAmong(wired.keys(), hookFacts.events);
      const { project = [], root = [], set, pluginOnly } = hookFacts.variables;
      assertAmong([project, root].flat(), new Set([...set.keys(), ...pluginOnly]));
      assertAmong(host.readOnlyAgent?.tools ?? [], hookFacts.tools);
      assert.ok(definitionFacts.agent.builtIn.includes(definitionFacts.defaultAgent));
      assert.equal(wiring.agentsFolder !== undefined, host.readOnlyAgent !== undefined);
    });

    it('shares a skills folder only under the same component ids', () => {
      for (const other of Object.values(HOSTS))
        assert.equal(
          other.wiring.idPrefix === wiring.idPrefix,
          other.wiring.skillsFolder === wiring.skillsFolder,
        );
    });

    it('reads where it is wired, and its file patterns cover what it reads', () => {
      const sandbox = new Sandbox({ [wiring.settingsFiles[0]]: { hooks: {} } });
      const places = host
        .survey(contextOf(sandbox))
        .places.filter(({ scope }) => scope !== 'user' && scope !== 'managed')
        .map((place) => ({ ...place, path: relative(sandbox.project, place.path).replaceAll('\\', '/') }));
      const wiredPaths = [...wiring.settingsFiles, wiring.skillsFolder, wiring.agentsFolder ?? []].flat();
      assertAmong(wiredPaths, new Set(places.map(({ path }) => path)));
      for (const { kind, path, layout } of places.filter((each) => !each.isBorrowed && !each.format?.holds)) {
        assert.ok(
          foldersOf(host).some((folder) => `${path}/`.startsWith(`${folder}/`)),
          path,
        );
        assert.equal(host.settingsPattern.test(path), kind === 'settings', path);
        const file = kind === 'settings' ? path : `${path}/a${layout?.ending ?? '.md'}`;
        assert.ok(
          kind === 'skills' || host.documents.some((glob) => minimatch(file, glob, { dot: true })),
          file,
        );
      }
    });

    it("claims its own recorded payloads, and no other program's", () => {
      assert.ok(PAYLOADS.has(id));
      for (const [sender, payloads] of PAYLOADS)
        for (const payload of payloads)
          assert.equal(adapter.recognises(payload), sender === id, JSON.stringify(payload));
    });

    it('reads the recorded payloads of the events that it is wired to', () => {
      const read = PAYLOADS.get(id)
        .filter((payload) => wired.has(payload.hook_event_name))
        .flatMap((payload) => {
          const parsed = adapter.read(payload, {});
          if (parsed) assert.equal(parsed.event, wired.get(payload.hook_event_name));
          return parsed ?? [];
        });
      assertAmong(
        ['SessionStart', 'PreToolUse', 'PostToolUse', 'Stop'],
        new Set(read.map(({ event }) => event)),
      );
    });

    it('reads its own wiring back as healthy', () => {
      const sandbox = new Sandbox();
      const context = contextOf(sandbox);
      applyPlan(context, { ...planInstall(context, { hosts: [id] }), placesRuntime: false });
      assert.deepEqual(
        findingsIn(sandbox)
          .filter(({ severity }) => severity !== 'info')
          .map(({ message }) => message),
        [],
      );
      const hooks = inventoryIn(sandbox).files.flatMap((file) =>
        file.kind === 'settings' && file.host === host ? file.hooks : [],
      );
      assert.deepEqual(new Set(hooks.map(({ event }) => event.key)), new Set(wired.keys()));
      const { rows } = healthIn(sandbox);
      // A host that asks for approval has had none yet.
      const fine = new Set(wiring.approval ? ['healthy', 'inactive'] : ['healthy']);
      assert.ok(rows.length >= components.filter(({ triggers }) => triggers.length > 0).length);
      assert.deepEqual(
        rows.filter(({ state }) => !fine.has(state)),
        [],
      );
    });

    if (!simulator) return;

    it('has sample payloads that its adapter claims and reads', () => {
      const context = contextOf(new Sandbox());
      const sample = { matcher: '', skills: ['review'], agents: ['helper'], files: ['a.js'] };
      for (const event of hookFacts.events.keys()) {
        const payload = simulator.payload({ ...sample, event }, context);
        assert.equal(adapterFor(payload), adapter, event);
        const parsed = wired.has(event) ? adapter.read(payload, {}) : undefined;
        // These stand for events that a host may also fire when nothing has failed or is compacted.
        if (!parsed && !/^(StopFailure|PreCompact)$/.test(wired.get(event)))
          assert.ok(!wired.has(event), event);
        if (parsed) assert.equal(parsed.event, wired.get(event));
        if (parsed && hookFacts.events.get(event).aboutCall)
          assert.equal(parsed.payload.calls[0].tool, simulator.callIn(payload).tool);
      }
    });

    it("takes its adapter's answers as they are meant", () => {
      const [start] = [...wired].find(([, event]) => event === 'SessionStart');
      const judged = (decision) =>
        simulator.judge(
          start,
          {},
          { exitCode: 0, stdout: JSON.stringify(adapter.answer(decision, 'SessionStart')), stderr: '' },
        );
      assert.equal(judged({ action: 'observe' }).outcome, 'proceed');
      assert.match(judged({ action: 'replace', text: 'A note.' }).toModel, /A note\./);
    });

    it('predicts only events and tools that it has', () => {
      const { ofCall, ofSubagent, turnEnd, typed, skillTool, agentTool } = simulator.eventSequence;
      const all = [...ofSubagent('helper', ofCall()), ...(typed?.occurrences('review') ?? []), ...turnEnd];
      assertAmong(
        all.map(({ event }) => event),
        hookFacts.events,
      );
      assertAmong([skillTool, agentTool], hookFacts.tools);
    });
  });
}
