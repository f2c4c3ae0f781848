// A real editor for tests: code-server on loopback, in a Chromium that playwright drives.
import { chromium } from 'playwright-core';
import { startCodeServer } from '../../scripts/lib/code-server.js';
import { chromiumPath } from '../../scripts/lib/system.js';
import { cleanEnvironment, tempFolder } from './sandbox.js';
import { WAIT_MS } from './wait.js';

const WINDOW = { width: 1440, height: 900 };

/** Starts the editor with nothing open yet. With `trusted: false`, folders open in Restricted Mode. */
export async function launchEditor({
  variables,
  vsix,
  settings,
  trusted = true,
  window = WINDOW,
  initScript,
}) {
  const profile = tempFolder();
  const server = await startCodeServer({
    profile,
    vsix,
    env: { ...variables, TMPDIR: profile },
    settings: { 'security.workspace.trust.startupPrompt': 'never', 'git.enabled': false, ...settings },
    flags: ['--auth', 'none', ...(trusted ? ['--disable-workspace-trust'] : [])],
  });
  const browser = await chromium.launch({
    executablePath: await chromiumPath(),
    env: cleanEnvironment(tempFolder()),
  });
  const page = await browser.newPage({ viewport: window });
  page.setDefaultTimeout(WAIT_MS);
  if (initScript) await page.addInitScript(initScript);
  return {
    page,
    address: server.address,
    visit: (query) => page.goto(`http://${server.address}/?${new URLSearchParams(query)}`),
    async close() {
      server.stop();
      await browser.close();
    },
  };
}
