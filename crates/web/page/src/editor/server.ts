// The language server, in the editor's terms: offsets in a text that the server is given when asked.

import type { ChangeSpec, Text } from "@codemirror/state";
import type * as lsp from "vscode-languageserver-types";
import type { RemoteOffice } from "../workers";

const textDocument = { uri: "file:///listing.bas" };

export interface Span {
  from: number;
  to: number;
}

export interface Word extends Span {
  kind: string;
}

export interface Fix {
  title: string;
  changes: ChangeSpec;
}

function position(text: Text, offset: number): lsp.Position {
  const line = text.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

function offset(text: Text, { line, character }: lsp.Position): number {
  if (line >= text.lines) return text.length;
  const { from, to } = text.line(line + 1);
  return Math.min(from + character, to);
}

export function span(text: Text, { start, end }: lsp.Range): Span {
  return { from: offset(text, start), to: offset(text, end) };
}

export class Server {
  private known?: Text;
  private version = 0;
  private kinds: Promise<string[]> = Promise.resolve([]);
  private published: Promise<lsp.Diagnostic[]> = Promise.resolve([]);

  constructor(private readonly office: RemoteOffice) {}

  /** Starts afresh, reading every text for this machine. */
  restart(machine?: string): void {
    type Answer = {
      capabilities: { semanticTokensProvider: { legend: lsp.SemanticTokensLegend } };
    };
    this.known = undefined;
    void this.office.serve(machine);
    const answer = this.send<Answer>({ id: 0, method: "initialize", params: { capabilities: {} } });
    this.kinds = answer.then(
      (it) => it?.capabilities.semanticTokensProvider.legend.tokenTypes ?? [],
    );
  }

  async words(text: Text): Promise<Word[]> {
    const data = (await this.ask<lsp.SemanticTokens>(text, "semanticTokens/full"))?.data ?? [];
    const [kinds, at] = [await this.kinds, { line: 0, character: 0 }];
    const words: Word[] = [];
    for (let index = 0; index < data.length; index += 5) {
      const [down = 0, along = 0, length = 0, kind = 0] = data.slice(index, index + 4);
      [at.line, at.character] = [at.line + down, down > 0 ? along : at.character + along];
      const from = offset(text, at);
      words.push({ from, to: from + length, kind: kinds[kind] ?? "" });
    }
    return words;
  }

  faults(text: Text): Promise<lsp.Diagnostic[]> {
    this.give(text);
    const [news, earlier] = [this.office.publish(), this.published];
    return (this.published = news.then((it) => (it ? JSON.parse(it).params.diagnostics : earlier)));
  }

  async fixes(text: Text, fault: lsp.Diagnostic): Promise<Fix[]> {
    const context = { diagnostics: [fault], only: ["quickfix"] };
    const actions = await this.ask<lsp.CodeAction[]>(text, "codeAction", {
      range: fault.range,
      context,
    });
    const isForIt = ({ diagnostics }: lsp.CodeAction): boolean =>
      diagnostics?.some(({ code }) => code === fault.code) ?? true;
    return (actions ?? []).filter(isForIt).map(({ title, edit }) => {
      const edits = edit?.changes?.[textDocument.uri] ?? [];
      return {
        title,
        changes: edits.map((it) => ({ ...span(text, it.range), insert: it.newText })),
      };
    });
  }

  async completions(text: Text, at: number): Promise<lsp.CompletionItem[]> {
    return (
      (await this.ask<lsp.CompletionItem[]>(text, "completion", {
        position: position(text, at),
      })) ?? []
    );
  }

  help(text: Text, at: number): Promise<lsp.Hover | undefined> {
    return this.ask(text, "hover", { position: position(text, at) });
  }

  private ask<Answer>(
    text: Text,
    method: string,
    params: object = {},
  ): Promise<Answer | undefined> {
    this.give(text);
    return this.send({
      id: 0,
      method: `textDocument/${method}`,
      params: { textDocument, ...params },
    });
  }

  private give(known: Text): void {
    if (known === this.known) return;
    const [version, text] = [++this.version, known.toString()];
    const opened = { textDocument: { ...textDocument, version, languageId: "zxbasic", text } };
    const changed = { textDocument: { ...textDocument, version }, contentChanges: [{ text }] };
    const [method, params] = this.known ? ["didChange", changed] : ["didOpen", opened];
    this.known = known;
    void this.send({ method: `textDocument/${method}`, params });
  }

  private async send<Answer>(message: object): Promise<Answer | undefined> {
    const reply = await this.office.send(JSON.stringify({ jsonrpc: "2.0", ...message }));
    return (reply && JSON.parse(reply).result) ?? undefined;
  }
}
