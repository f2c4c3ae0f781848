// `tackle lsp --stdio`, spoken to as an editor would.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createProtocolConnection } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { REPOSITORY } from './sandbox.js';

export class LanguageServer {
  static async start(sandbox, initializationOptions = { hasTackleCommands: true }) {
    const server = new LanguageServer(sandbox);
    const workspaceFolders = [{ uri: server.uri('.'), name: 'project' }];
    await server.connection.sendRequest('initialize', {
      processId: null,
      capabilities: {},
      workspaceFolders,
      initializationOptions,
    });
    await server.connection.sendNotification('initialized', {});
    return server;
  }

  constructor(sandbox) {
    this.sandbox = sandbox;
    this.process = spawn(process.execPath, [join(REPOSITORY, 'dist/cli.cjs'), 'lsp', '--stdio'], {
      env: sandbox.variables,
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    this.connection = createProtocolConnection(this.process.stdout, this.process.stdin);
    this.documents = new Map();
    this.published = new Map();
    this.connection.onNotification('textDocument/publishDiagnostics', ({ uri, version, diagnostics }) => {
      this.published.set(uri, diagnostics);
      if (this.waiting?.uri === uri && this.waiting.version === version) this.waiting.done(diagnostics);
    });
    this.connection.listen();
  }

  uri(name) {
    return pathToFileURL(this.sandbox.path(name)).href;
  }

  /** The rules that the server last reported for a file. */
  rulesIn(name) {
    return (this.published.get(this.uri(name)) ?? []).map(({ code }) => code);
  }

  /** Opens a file, or changes its unsaved text, and resolves to its diagnostics. */
  type(name, text = this.sandbox.read(name)) {
    const uri = this.uri(name);
    const version = (this.documents.get(uri)?.version ?? 0) + 1;
    this.documents.set(uri, TextDocument.create(uri, 'markdown', version, text));
    if (version === 1)
      this.connection.sendNotification('textDocument/didOpen', {
        textDocument: { uri, version, text, languageId: 'markdown' },
      });
    else
      this.connection.sendNotification('textDocument/didChange', {
        textDocument: { uri, version },
        contentChanges: [{ text }],
      });
    return new Promise((done) => (this.waiting = { uri, version, done }));
  }

  ask(feature, name, params) {
    return this.connection.sendRequest(`textDocument/${feature}`, {
      textDocument: { uri: this.uri(name) },
      ...params,
    });
  }

  /** Types a text in which ‸ is the caret, and asks for a feature there. */
  async askAt(feature, name, marked) {
    await this.type(name, marked.replace('‸', ''));
    return this.ask(feature, name, {
      position: this.documents.get(this.uri(name)).positionAt(marked.indexOf('‸')),
    });
  }

  textAt(name, range) {
    return this.documents.get(this.uri(name)).getText(range);
  }

  /** An open file's text after these edits. */
  edited(name, edits) {
    return TextDocument.applyEdits(this.documents.get(this.uri(name)), edits);
  }

  stop() {
    this.connection.dispose();
    this.process.kill();
  }
}
