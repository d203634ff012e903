// Highlighting, by what the language server made of each word.

import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";
import type { Server } from "./server";

const recolour = StateEffect.define<DecorationSet>();

const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (set, { effects, changes }) =>
    effects.find((it) => it.is(recolour))?.value ?? set.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export function colours(server: Server): Extension {
  const painter = ViewPlugin.define((view) => {
    let [isAsking, isGone] = [false, false];

    // One question at a time, so that fast typing builds up no queue.
    async function paint(): Promise<void> {
      if (isAsking) return;
      isAsking = true;
      const text = view.state.doc;
      const words = await server.words(text).finally(() => (isAsking = false));
      if (isGone) return;
      if (text !== view.state.doc) return paint();
      const ranges = words
        .filter(({ from, to }) => from < to)
        .map(({ from, to, kind }) => Decoration.mark({ class: `is-${kind}` }).range(from, to));
      view.dispatch({ effects: recolour.of(Decoration.set(ranges)) });
    }

    void paint();
    return { update: ({ docChanged }) => docChanged && paint(), destroy: () => (isGone = true) };
  });
  return [marks, painter];
}
