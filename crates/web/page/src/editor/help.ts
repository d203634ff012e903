// Completion, and help on the word under the pointer or the cursor.

import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  completionStatus,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { type EditorView, hoverTooltip, keymap, showTooltip, type Tooltip } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-types";
import { make } from "../dom";
import { type Server, span } from "./server";

/** The server's Markdown has only paragraphs and indented code. */
function helpText(content: unknown): HTMLElement {
  const blocks = (content as lsp.MarkupContent).value.split("\n\n").filter((block) => block.trim());
  const shown = (block: string): HTMLElement =>
    block.startsWith("    ")
      ? make("pre", {}, block.replace(/^ {4}/gm, ""))
      : make("p", {}, block.replace(/\\([*<])|`/g, "$1"));
  return make("div", { className: "help" }, ...blocks.map(shown));
}

async function complete(
  server: Server,
  context: CompletionContext,
): Promise<CompletionResult | null> {
  const text = context.state.doc;
  if (!context.explicit && !context.matchBefore(/[a-z@][\w$]*/i)) return null;
  const items = await server.completions(text, context.pos);
  const range = (items[0]?.textEdit as lsp.TextEdit | undefined)?.range;
  const option = ({ label, detail, sortText, documentation }: lsp.CompletionItem): Completion => ({
    label,
    detail,
    sortText,
    info: documentation ? () => helpText(documentation) : undefined,
  });
  return range ? { from: span(text, range).from, options: items.map(option) } : null;
}

async function explain(
  server: Server,
  view: EditorView,
  at: number,
  side: number,
): Promise<Tooltip | null> {
  const text = view.state.doc;
  const help = await server.help(text, side < 0 ? Math.max(0, at - 1) : at);
  if (!help?.range) return null;
  const { from, to } = span(text, help.range);
  return { pos: from, end: to, above: true, create: () => ({ dom: helpText(help.contents) }) };
}

function takeFirstCompletion(view: EditorView): boolean {
  if (completionStatus(view.state) !== "active") return false;
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

const showHelp = StateEffect.define<Tooltip | null>();

/** The help that F1 asked for, until the cursor moves. */
const askedHelp = StateField.define<Tooltip | null>({
  create: () => null,
  update: (shown, { effects, docChanged, selection }) =>
    effects.find((it) => it.is(showHelp))?.value ?? (docChanged || selection ? null : shown),
  provide: (field) => showTooltip.from(field),
});

function explainAtCursor(server: Server, view: EditorView): true {
  const { doc, selection } = view.state;
  const { head } = selection.main;
  const side = /^\s?$/.test(doc.sliceString(head, head + 1)) ? -1 : 1;
  void explain(server, view, head, side).then((tooltip) => {
    if (view.state.doc === doc) view.dispatch({ effects: showHelp.of(tooltip) });
  });
  return true;
}

export function help(server: Server): Extension {
  return [
    // Nothing is selected at first, so that Enter after `PRINT a` ends the line and adds no `ABS`.
    autocompletion({
      override: [(context) => complete(server, context)],
      selectOnOpen: false,
      interactionDelay: 0,
      icons: false,
    }),
    hoverTooltip((view, at, side) => explain(server, view, at, side), { hideOnChange: true }),
    askedHelp,
    keymap.of([
      { key: "Tab", run: takeFirstCompletion },
      { key: "F1", run: (view) => explainAtCursor(server, view) },
    ]),
  ];
}
