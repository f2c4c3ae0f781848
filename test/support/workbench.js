// The editor's window, worked as a user works it, with the packaged extension installed.
import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { VSIX } from '../../scripts/lib/vsix.js';
import { launchEditor } from './editor.js';
import { eventually } from './wait.js';

export class Workbench {
  /** Opens the sandbox's project, or the `.code-workspace` file in `workspace`. */
  static async open(sandbox, { workspace, ...options } = {}) {
    const editor = await launchEditor({ variables: sandbox.variables, vsix: VSIX, ...options });
    await editor.visit(workspace ? { workspace } : { folder: sandbox.project });
    await editor.page.locator('.explorer-folders-view').waitFor();
    return new Workbench(editor);
  }

  constructor({ page, close }) {
    this.page = page;
    this.close = close;
    this.sidebar = page.locator('.part.sidebar');
    this.tab = page.locator('.activitybar').getByRole('tab', { name: 'Tackle' });
    this.statusItem = page.locator('[id$="tackle.status"]');
    this.installButton = page
      .locator('.editor-actions')
      .getByRole('button', { name: 'Install', exact: true });
    this.dialog = page.locator('.monaco-dialog-box');
    this.timeline = page.frameLocator('iframe.webview.ready').frameLocator('#active-frame');
  }

  /** Runs the palette's command of exactly this title. The palette offers similar ones too, so Enter is no good. */
  runCommand(title) {
    return this.#quickOpen(`>${title}`, title);
  }

  /** An open palette keeps the list that it started with, so each try opens it anew. */
  #quickOpen(query, label) {
    return eventually(async () => {
      const input = this.page.locator('.quick-input-box input');
      await this.page.locator('.part.statusbar').press('F1');
      await input.fill(query, { timeout: 2000 });
      await this.pick(label, 5000).catch(async (error) => {
        await input.press('Escape', { timeout: 2000 });
        throw error;
      });
    });
  }

  async pick(label, timeout) {
    const rows = this.page.locator('.quick-input-list .monaco-list-row');
    const row = rows.filter({ has: this.page.getByText(label, { exact: true }) }).first();
    await row.click({ timeout }).catch((error) => {
      // A slow command holds up the click, and a caller that tried again would run the command twice.
      if (!/performing click action(?![^]*retrying)/.test(error.message)) throw error;
    });
  }

  /** As if the user had gone to another window, or come back. A headless browser's page always has the focus. */
  setFocused(isFocused) {
    return this.page.evaluate((hasFocus) => {
      globalThis.document.hasFocus = () => hasFocus;
      // The editor ignores a blur while a webview has the focus.
      for (const type of hasFocus ? ['blur', 'focus'] : ['focus', 'blur'])
        globalThis.dispatchEvent(new globalThis.FocusEvent(type));
    }, isFocused);
  }

  async showTackle() {
    await this.tab.click();
    await this.sidebar.locator('> .title').getByText('Tackle').waitFor();
  }

  /** A row of the tree, by what a screen reader calls it. */
  row(name) {
    return this.sidebar.getByRole('treeitem', { name }).first();
  }

  async clickAction(rowName, action) {
    await this.row(rowName).hover();
    await this.row(rowName).getByRole('button', { name: action }).click();
  }

  /** A click that meets a redraw reaches the command without its row, which then asks for the task. */
  async clickTaskAction(rowName, action, outcome) {
    const [title] = (await this.row(rowName).getAttribute('aria-label')).split(', ');
    await this.clickAction(rowName, action);
    const question = this.page.getByPlaceholder('Which task?').filter({ visible: true });
    await outcome.filter({ visible: true }).or(question).first().waitFor();
    if (await question.isVisible()) await this.pick(title);
    await outcome.waitFor();
  }

  /** Clicks twice on one spot, whatever has come to lie there by then. */
  async doubleClickAction(rowName, action) {
    await this.row(rowName).hover();
    await this.row(rowName).getByRole('button', { name: action }).hover();
    // Sent in one go, so that a busy machine cannot stretch the pause between them.
    const { mouse } = this.page;
    await Promise.all([1, 2].flatMap((clickCount) => [mouse.down({ clickCount }), mouse.up({ clickCount })]));
  }

  /** Types at the start of a line of the active editor, and leaves it unsaved. */
  async typeAt(line, text) {
    await this.runCommand('Go to Line/Column...');
    const input = this.page.locator('.quick-input-box input');
    await eventually(async () => assert.equal(await input.inputValue(), ':'));
    await input.fill(`:${line}:1`);
    await this.page.locator('.quick-input-list').getByText(`line ${line}`).waitFor();
    await input.press('Enter');
    await input.waitFor({ state: 'hidden' });
    await this.page.keyboard.insertText(text);
    await this.page.locator('.editor-group-container.active .tab.active.dirty').waitFor();
  }

  async openFile(path) {
    await this.#quickOpen(path, basename(path));
    await this.page
      .locator('.editor-group-container.active .tab.active', { hasText: basename(path) })
      .waitFor();
  }

  /** An editor that opens takes the focus, and so closes a palette that was opened too soon. */
  waitForEditor(name) {
    return this.page
      .locator(`.editor-instance .monaco-editor.focused[data-uri$="${encodeURI(name)}"]`)
      .waitFor();
  }

  /** Answers the open input box. */
  async answer(prompt, text) {
    await this.page.locator('.quick-input-widget').getByText(prompt).waitFor();
    const input = this.page.locator('.quick-input-box input');
    await input.fill(text);
    await input.press('Enter');
  }

  /** Answers the questions of Install Components, and waits for its preview. */
  async chooseInstall(scope = 'Shared with the team') {
    await this.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    await this.pick(scope);
    await this.installButton.waitFor();
  }

  lens(title) {
    return this.page.locator('.codelens-decoration').getByText(title).filter({ visible: true }).first();
  }

  /** An editor that comes back into view first shows its old lenses as plain text. */
  clickLens(title) {
    return this.lens(title).and(this.page.locator('a')).click();
  }

  /** The visible text of the editor on the file whose name ends so. */
  async editorText(ending) {
    const lines = this.page.locator(
      `.editor-instance .monaco-editor[data-uri$="${encodeURI(ending)}"] .view-lines`,
    );
    return (await lines.first().innerText({ timeout: 2000 })).replace(/\s+/g, ' ');
  }

  toast(text) {
    return this.page.locator('.notification-toast').filter({ hasText: text }).first();
  }

  activeTab() {
    return this.page.locator('.editor-group-container.active .tab.active').innerText();
  }

  /** Picks the first session that the timeline's list finds for `query`. */
  async pickSession(query) {
    await this.timeline.getByRole('button', { name: /^(Latest s|S)ession:/ }).click();
    await this.page.getByPlaceholder('Search sessions').fill(query);
    await this.page.locator('.quick-input-list .monaco-list-row', { hasText: query }).first().click();
  }

  /** The timeline's calls, each as the texts of its cells: start, outcome, tool, details and duration. */
  steps() {
    return this.timeline
      .locator('.step')
      .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent)));
  }
}
