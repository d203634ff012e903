// The listing's editor.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightSpecialChars,
  keymap,
  placeholder,
  tooltips,
  type ViewUpdate,
} from "@codemirror/view";
import { part } from "../dom";
import { warn } from "../notices";
import { breakpointGutter, breakpoints } from "./breakpoints";
import { colours } from "./colours";
import { faults } from "./faults";
import { help } from "./help";
import { runMarks } from "./run-marks";
import type { Server } from "./server";

/** In characters. The fullest 48K program, with every byte written as an escape, has a third of this. */
export const MOST_TEXT = 1_000_000;
export const TOO_LONG = `the limit for a listing is ${MOST_TEXT.toLocaleString("en")} characters`;

export interface Listener {
  edited(text: string): void;
  marked(breakpointRows: number[]): void;
}

const limit = EditorState.changeFilter.of(({ newDoc }) => {
  if (newDoc.length > MOST_TEXT) warn(`That is too big: ${TOO_LONG}.`);
  return newDoc.length <= MOST_TEXT;
});

export class Editor {
  readonly view = new EditorView({ parent: part("editor") });
  private readonly language = new Compartment();

  constructor(
    private readonly server: Server,
    private readonly listener: Listener,
  ) {}

  /** Starts on another program, with no history and no breakpoints. */
  open(text: string, machine?: string): void {
    const extensions = [
      history(),
      highlightSpecialChars(),
      placeholder('10 PRINT "Hello"'),
      tooltips({ parent: part("tooltips") }),
      limit,
      breakpointGutter,
      runMarks,
      this.language.of(this.languageOf(machine)),
      // Ctrl+Enter is Run, all over the page.
      keymap.of([
        ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
        ...historyKeymap,
        ...searchKeymap,
      ]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Listing" }),
      EditorView.updateListener.of((update) => this.report(update)),
    ];
    this.view.setState(EditorState.create({ doc: text, extensions }));
    this.view.scrollDOM.scrollTop = 0;
  }

  setMachine(machine?: string): void {
    this.view.dispatch({ effects: this.language.reconfigure(this.languageOf(machine)) });
  }

  /** Changes the text by as little as it can, as one step that can be undone. */
  replace(wanted: string): void {
    const [old, text] = [this.view.state.doc.toString(), this.view.state.toText(wanted).toString()];
    const shorter = Math.min(old.length, text.length);
    let [start, end] = [0, 0];
    while (start < shorter && old[start] === text[start]) start++;
    while (start + end < shorter && old.at(-1 - end) === text.at(-1 - end)) end++;
    const changes = {
      from: start,
      to: old.length - end,
      insert: text.slice(start, text.length - end),
    };
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  type(text: string): void {
    this.view.dispatch(this.view.state.replaceSelection(text), { scrollIntoView: true });
  }

  /** Adds a row that will be this one, from 1, or else the last. */
  addRow(text: string, row?: number): void {
    const { doc } = this.view.state;
    const from = row ? doc.line(row).from : doc.length;
    const insert = `${doc.lineAt(from).from < from ? "\n" : ""}${text}\n`;
    const selection = { anchor: from + insert.length - 1 };
    this.view.dispatch({ changes: { from, insert }, selection, scrollIntoView: true });
  }

  private languageOf(machine?: string): Extension {
    this.server.restart(machine);
    return [colours(this.server), help(this.server), faults(this.server)];
  }

  private report({ docChanged, startState, state }: ViewUpdate): void {
    if (docChanged) this.listener.edited(state.doc.toString());
    const rows = state.field(breakpoints);
    if (rows !== startState.field(breakpoints)) this.listener.marked(rows);
  }
}
