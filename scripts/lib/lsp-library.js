// Both ends of the extension's language server. They are one bundle, so that they share one copy of the protocol.
export * from 'vscode-languageclient/node';
export { createConnection, TextDocuments } from 'vscode-languageserver';
