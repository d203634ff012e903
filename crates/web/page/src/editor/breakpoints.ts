// The gutter of breakpoints, which follow their lines as the text is edited.

import {
  type EditorState,
  type Extension,
  RangeSet,
  StateEffect,
  StateField,
} from "@codemirror/state";
import { type EditorView, gutter, GutterMarker, keymap } from "@codemirror/view";

export const setBreakpoints = StateEffect.define<number[]>();

/** Rows, from 1. */
export const breakpoints = StateField.define<number[]>({
  create: () => [],
  update(rows, { effects, changes, docChanged, startState, newDoc }) {
    const set = effects.find((it) => it.is(setBreakpoints))?.value as number[] | undefined;
    if (set) return set.filter((row) => row <= newDoc.lines);
    if (!docChanged || rows.length === 0) return rows;
    const moved = rows.flatMap((row) => {
      const { from, to } = startState.doc.line(row);
      const start = changes.mapPos(from, 1);
      return start < changes.mapPos(to, -1) ? newDoc.lineAt(start).number : [];
    });
    return [...new Set(moved)];
  },
});

const dot = new (class extends GutterMarker {
  override elementClass = "breakpoint";
})();

export function toggleBreakpoint(
  view: EditorView,
  at: number = view.state.selection.main.head,
): true {
  const [row, rows] = [view.state.doc.lineAt(at).number, view.state.field(breakpoints)];
  const others = rows.filter((other) => other !== row);
  view.dispatch({ effects: setBreakpoints.of(rows.includes(row) ? others : [...others, row]) });
  return true;
}

function dots(state: EditorState): RangeSet<GutterMarker> {
  return RangeSet.of(
    state.field(breakpoints).map((row) => dot.range(state.doc.line(row).from)),
    true,
  );
}

export const breakpointGutter: Extension = [
  breakpoints,
  gutter({
    class: "breakpoints",
    renderEmptyElements: true,
    markers: (view) => dots(view.state),
    domEventHandlers: { click: (view, line) => toggleBreakpoint(view, line.from) },
  }),
  keymap.of([{ key: "Mod-b", run: (view) => toggleBreakpoint(view) }]),
];
