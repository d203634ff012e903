// What a run shows in the text: the statement that it has paused at, and the profile's heat.

import { type Extension, RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, gutter, GutterMarker } from "@codemirror/view";
import type { Heat, Spot } from "engine";
import { make } from "../dom";

const setHere = StateEffect.define<DecorationSet>();
const setHeat = StateEffect.define<RangeSet<GutterMarker>>();

const here = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (set, { effects, changes }) =>
    effects.find((it) => it.is(setHere))?.value ?? set.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

const heat = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update: (set, { effects, changes }) =>
    effects.find((it) => it.is(setHeat))?.value ?? set.map(changes),
});

class Share extends GutterMarker {
  constructor(
    private readonly line: Heat,
    private readonly total: number,
    private readonly most: number,
  ) {
    super();
  }

  override toDOM(): Node {
    const { runs, seconds } = this.line;
    const title = `${seconds.toFixed(3)} s in ${runs} ${runs === 1 ? "run" : "runs"}`;
    const share = make(
      "span",
      { title },
      runs > 0 ? `${((100 * seconds) / this.total).toFixed(1)}%` : "–",
    );
    share.style.setProperty("--heat", String(seconds / this.most));
    return share;
  }
}

export const runMarks: Extension = [
  here,
  heat,
  gutter({ class: "heat", markers: (view) => view.state.field(heat) }),
];

export function showHere(view: EditorView, spot?: Spot): void {
  if (!spot || spot.row > view.state.doc.lines) {
    return view.dispatch({ effects: setHere.of(Decoration.none) });
  }
  const line = view.state.doc.line(spot.row);
  const from = Math.min(line.from + spot.column - 1, line.to);
  const to = Math.min(from + spot.text.length, line.to);
  const marks = [Decoration.line({ class: "here" }).range(line.from)];
  if (from < to) marks.push(Decoration.mark({ class: "statement" }).range(from, to));
  view.dispatch({
    effects: [
      setHere.of(Decoration.set(marks, true)),
      EditorView.scrollIntoView(from, { yMargin: 42 }),
    ],
  });
}

export function showHeat(view: EditorView, lines: Heat[]): void {
  const text: Text = view.state.doc;
  const times = lines.map(({ seconds }) => seconds);
  const total = times.reduce((sum, time) => sum + time, Number.MIN_VALUE);
  const most = Math.max(Number.MIN_VALUE, ...times);
  const shares = lines
    .filter(({ row }) => row <= text.lines)
    .map((line) => new Share(line, total, most).range(text.line(line.row).from));
  view.dispatch({ effects: setHeat.of(RangeSet.of(shares, true)) });
}
