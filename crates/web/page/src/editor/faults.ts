// Faults, marked in the text and listed under it with their quick fixes.

import { type Action, type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { Extension, Text } from "@codemirror/state";
import { type EditorView, ViewPlugin } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-types";
import { button, make, part } from "../dom";
import { type Fix, type Server, span } from "./server";

/** Milliseconds of rest from typing. */
const DELAY = 300;
/** Each quick fix costs a pass over the text. The others come as these are mended. */
const MOST_LISTED = 20;
const SEVERITIES = ["error", "warning", "info", "info"] as const;

/** The command has an option where the page has a list. */
function inPageTerms(message: string): string {
  return message.replace(/\(in a shell, --machine \w+\)/g, "from the list");
}

function marked(text: Text, fault: lsp.Diagnostic): Diagnostic {
  const severity = SEVERITIES[(fault.severity ?? 1) - 1] ?? "error";
  return { ...span(text, fault.range), severity, message: inPageTerms(String(fault.message)) };
}

function row(
  view: EditorView,
  { from, to, severity, message, actions = [] }: Diagnostic,
): HTMLElement {
  const line = view.state.doc.lineAt(from);
  const number = line.text.match(/^\s*(\d+)/)?.[1];
  const [what = "", ...more] = message.split("\n");
  // A quick fix says the same.
  const help = more.filter((it) => actions.length === 0 && it.startsWith("help: "));
  const visit = (): void => {
    const head = Math.min(to, view.state.doc.length);
    view.dispatch({ selection: { anchor: Math.min(from, head), head }, scrollIntoView: true });
    view.focus();
  };
  return make(
    "li",
    { className: severity },
    button(number ? `Line ${number}` : `Row ${line.number}`, visit),
    make("span", {}, what, ...help.map((it) => make("small", {}, it))),
    ...actions.map((action) => button(action.name, () => action.apply(view, from, to))),
  );
}

export function faults(server: Server): Extension {
  return ViewPlugin.define((view) => {
    let isGone = false;
    let timer = setTimeout(check);

    async function check(): Promise<void> {
      const text = view.state.doc;
      const isStale = (): boolean => isGone || text !== view.state.doc;
      const action = ({ title, changes }: Fix): Action => ({
        name: title,
        apply: (): void => {
          if (!isStale()) view.dispatch({ changes, userEvent: "mend" });
          view.focus();
        },
      });
      const found = await server.faults(text);
      const marks = found.map((fault) => marked(text, fault));
      const show = (): void => {
        const more = marks.length - MOST_LISTED;
        view.dispatch(setDiagnostics(view.state, marks));
        part("faults").replaceChildren(
          ...marks.slice(0, MOST_LISTED).map((mark) => row(view, mark)),
          ...(more > 0 ? [make("li", {}, `and ${more} more`)] : []),
        );
      };
      if (!isStale()) show();
      for (const [index, fault] of found.slice(0, MOST_LISTED).entries()) {
        if (isStale()) return;
        const actions = (await server.fixes(text, fault)).map(action);
        marks[index] = { ...marked(text, fault), actions };
        if (actions.length > 0 && !isStale()) show();
      }
    }

    return {
      update: ({ docChanged }) => {
        if (!docChanged) return;
        clearTimeout(timer);
        timer = setTimeout(check, DELAY);
      },
      destroy: () => {
        isGone = true;
        clearTimeout(timer);
      },
    };
  });
}
