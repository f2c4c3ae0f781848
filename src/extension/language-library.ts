// A bundle of its own, so that activation need not compile it.
export { LanguageClient, TransportKind } from 'vscode-languageclient/node';
