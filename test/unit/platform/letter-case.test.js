// The hosts keep a folder under the name by which they were started in it, or in lower case.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { symlinkSync } from 'node:fs';
import { hashOf } from '../../../src/hosts/codex/approval.ts';
import { HOSTS } from '../../../src/hosts/index.ts';
import { pathKey } from '../../../src/platform/paths.ts';
import { sessionsOf } from '../../../src/sessions/steps/listing.ts';
import { linesOf } from '../../support/entries.js';
import { contextOf } from '../../support/inventory.js';
import { Sandbox } from '../../support/sandbox.js';
import { transcriptOf } from '../../support/transcript.js';

const HOOK = { event: 'Stop', handler: { type: 'command', command: 'a' }, position: [0, 0] };

/** What each host keeps of a trusted folder with one session. */
const keptFor = (folder) => ({
  '~/.claude.json': { projects: { [folder]: { hasTrustDialogAccepted: true } } },
  [transcriptOf({ project: folder })]: linesOf([{ cwd: folder }]),
  '~/.codex/config.toml': `[projects.'${folder}']\ntrust_level = "trusted"\n[hooks.state.'${folder}/.codex/hooks.json:stop:0:0']\ntrusted_hash = "${hashOf(HOOK, {})}"\n`,
  '~/.codex/sessions/a.jsonl': linesOf([{ type: 'session_meta', payload: { id: 's', cwd: folder } }]),
  '~/.gemini/trustedFolders.json': { [folder]: 'TRUST_FOLDER' },
  '~/.gemini/acknowledgments/agents.json': { [folder]: { a: createHash('sha256').update('').digest('hex') } },
  '~/.gemini/projects.json': { projects: { [folder]: 'p' } },
  '~/.gemini/tmp/p/chats/a.jsonl': linesOf([{ sessionId: 's' }]),
  '~/.copilot/config.json': { trustedFolders: [folder] },
  '~/.copilot/session-state/s/events.jsonl': linesOf([
    { type: 'session.start', data: { context: { cwd: folder } } },
  ]),
});

function foundIn(context) {
  const source = { path: `${context.project}/.codex/hooks.json`, bytes: Buffer.alloc(0) };
  const items = { codex: { kind: 'hook', hook: HOOK }, gemini: { kind: 'agent', name: 'a' } };
  const idsOf = (isIn) =>
    Object.values(HOSTS)
      .filter(isIn)
      .map(({ id }) => id)
      .sort();
  return {
    trusted: idsOf((host) => host.survey(context).trusted),
    approved: idsOf(
      (host) =>
        items[host.id] &&
        !host.survey(context).awaitsApproval({ ...items[host.id], scope: 'project', source }),
    ),
    sessions: sessionsOf(context)
      .map(({ host }) => host)
      .sort(),
  };
}

const ALL = ['claude', 'codex', 'copilot', 'gemini'];
const FOUND = { trusted: ALL, approved: ['codex', 'gemini'], sessions: ALL };

describe("a project's trust, approvals and sessions", () => {
  for (const [platform, wanted] of Object.entries({
    win32: FOUND,
    darwin: FOUND,
    linux: { trusted: [], approved: [], sessions: [] },
  }))
    it(`in another letter case are ${wanted === FOUND ? 'found' : "another folder's"} on ${platform}`, () => {
      const sandbox = new Sandbox({}, { platform, name: 'My App' });
      // A disk that really ignores case would find them for Linux too.
      const stored = wanted !== FOUND && sandbox.has('../my app') ? `${sandbox.project}2` : sandbox.project;
      sandbox.write(keptFor(stored.toLowerCase()));
      assert.deepEqual(foundIn(contextOf(sandbox)), wanted);
    });

  it('are found through a link, as /var is one to /private/var', () => {
    const sandbox = new Sandbox({}, { platform: 'darwin' });
    sandbox.write(keptFor(sandbox.project));
    symlinkSync(sandbox.root, sandbox.path('~/var'));
    assert.deepEqual(foundIn(contextOf(sandbox, '~/var/my café')), FOUND);
  });

  it('are found whatever the slashes, the prefix for long paths, or the way an accent is composed', () => {
    const [windows, macOs] = [{ platform: 'win32' }, { platform: 'darwin' }];
    assert.equal(pathKey('\\\\?\\C:\\Users\\Me', windows), pathKey('c:/users/me', windows));
    assert.equal(pathKey('/Cafe\u0301', macOs), pathKey('/caf\u00e9', macOs));
  });
});
