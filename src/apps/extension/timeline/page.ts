import * as vscode from 'vscode';

/** The page may load the extension's own script, style and icon font, and nothing else. */
export function pageHtml(webview: vscode.Webview, folder: vscode.Uri, project: string): string {
  const asset = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(folder, name)).toString();
  const nonce = crypto.randomUUID();
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src ${webview.cspSource}; font-src ${webview.cspSource}; base-uri 'none'; form-action 'none'`;
  return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="stylesheet" href="${asset('timeline.css')}">
    <title>Tackle Timeline</title>
  </head>
  <body data-project="${encodeURIComponent(project)}">
    <script nonce="${nonce}" src="${asset('timeline.js')}"></script>
  </body>
</html>`;
}
