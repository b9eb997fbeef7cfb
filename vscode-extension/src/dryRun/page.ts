import { randomUUID } from "node:crypto";
import * as vscode from "vscode";

/** The page is the same for every user and file: what they typed reaches it only in messages. */
export function loadPage(webview: vscode.Webview, extension: vscode.Uri): void {
  const assets = vscode.Uri.joinPath(extension, "dist");
  const address = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(assets, name)).toString();
  const nonce = randomUUID();
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [assets] };
  webview.html = `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Dry run</title>
    <link rel="stylesheet" href="${address("panel.css")}">
  </head>
  <body><script nonce="${nonce}" src="${address("panel.js")}"></script></body>
</html>`;
}
