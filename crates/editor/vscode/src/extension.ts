// Starts `zxbasic lsp` and `zxbasic dap`, which do all the work.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const ID = "zxbasic";

let client: LanguageClient | undefined;
let restarted: Promise<void> = Promise.resolve();

function command(): string {
  return vscode.workspace.getConfiguration(ID).get<string>("path") || ID;
}

function machine(): string | undefined {
  const chosen = vscode.workspace.getConfiguration(ID).get<string>("machine");
  return chosen === "auto" ? undefined : chosen;
}

/** Whether the command can be run. If not, the user is told what to do. */
async function isInstalled(): Promise<boolean> {
  try {
    await promisify(execFile)(command(), ["lsp", "--help"]);
    return true;
  } catch {
    const message =
      `zxbasic is not installed, or is too old: "${command()} lsp" cannot be run. ` +
      'In its source folder run "cargo install --path crates/cli", or set zxbasic.path.';
    void vscode.window.showErrorMessage(message, "Open Settings").then((choice) => {
      if (choice) void vscode.commands.executeCommand("workbench.action.openSettings", `${ID}.path`);
    });
    return false;
  }
}

/** One at a time, since a setting changes as it is typed, and each start would leave a server behind. */
function restartServer(): Promise<void> {
  return (restarted = restarted.then(replaceServer, replaceServer));
}

async function replaceServer(): Promise<void> {
  await deactivate();
  if (!(await isInstalled())) return;
  const chosen = machine();
  const server = { command: command(), args: ["lsp", ...(chosen ? ["--machine", chosen] : [])] };
  client = new LanguageClient(ID, ID, server, { documentSelector: [{ language: ID }] });
  await client.start();
}

function launchOf(program: string): vscode.DebugConfiguration {
  return { type: ID, request: "launch", name: "This program", program };
}

/** With no launch file, F5 gives an empty configuration. */
async function completed(given: vscode.DebugConfiguration): Promise<vscode.DebugConfiguration | undefined> {
  if (!(await isInstalled())) return undefined;
  // The program is seen in the terminal, which the debug console would cover, unless it has `keys`.
  const internalConsoleOptions = given.keys === undefined ? "neverOpen" : "openOnSessionStart";
  return { ...launchOf("${file}"), machine: machine(), internalConsoleOptions, ...given };
}

function start(noDebug: boolean, file?: vscode.Uri): Thenable<boolean> {
  const folder = file && vscode.workspace.getWorkspaceFolder(file);
  return vscode.debug.startDebugging(folder, launchOf(file?.fsPath ?? "${file}"), { noDebug });
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  context.subscriptions.push(
    vscode.commands.registerCommand(`${ID}.run`, (file?: vscode.Uri) => start(true, file)),
    vscode.commands.registerCommand(`${ID}.debug`, (file?: vscode.Uri) => start(false, file)),
    vscode.debug.registerDebugConfigurationProvider(ID, {
      resolveDebugConfiguration: (_folder, given) => completed(given),
    }),
    vscode.debug.registerDebugAdapterDescriptorFactory(ID, {
      createDebugAdapterDescriptor: (session) =>
        new vscode.DebugAdapterExecutable(command(), ["dap"], { cwd: session.workspaceFolder?.uri.fsPath }),
    }),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(ID)) void restartServer();
    }),
  );
  await restartServer();
}

export async function deactivate(): Promise<void> {
  const running = client;
  client = undefined;
  // One that failed to start refuses to stop.
  if (running?.needsStop()) await running.dispose();
}
