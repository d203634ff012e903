// The palette of block graphics, and the grid for drawing a user-defined one.

import { button, byId, make, onClick, part } from "../dom";
import type { Parts } from "../parts";

const SIDE = 8;
/** A block's quarters in reading order, as the bits of its code. */
const QUARTERS = [2, 1, 8, 4];
const QUARTER_NAMES = ["top left", "top right", "bottom left", "bottom right"];

export function connectGraphics(parts: Parts): void {
  const { bench, office } = parts;
  const panel = part("graphics");
  const [letter, line] = [
    byId("udg-letter", HTMLSelectElement),
    byId("udg-line", HTMLInputElement),
  ];
  const cells = buildGrid(part("grid"));

  async function refresh(): Promise<void> {
    if (panel.hidden) return;
    const { blocks, graphics, freeNumber } = await office.palette(bench.work);
    const type = (sign: string) => (event: PointerEvent) => {
      bench.editor.type(sign);
      // On a phone that would bring up the keyboard.
      if (event.pointerType === "mouse") bench.editor.view.focus();
    };
    const letters = graphics.map((_, index) => (10 + index).toString(36));
    part("blocks").replaceChildren(...blocks.map(([sign, bits]) => block(bits, type(sign))));
    part("udgs").replaceChildren(
      ...graphics.map((sign, at) =>
        button(letters[at]?.toUpperCase() ?? "", type(sign), `Graphic ${letters[at]}`),
      ),
    );
    part("udg").hidden = graphics.length === 0;
    const chosen = Math.max(0, letter.selectedIndex);
    letter.replaceChildren(
      ...letters.map((it) => new Option(it.toUpperCase(), it)),
      new Option("DATA only", ""),
    );
    letter.selectedIndex = chosen;
    line.value = String(freeNumber ?? "");
    line.required = freeNumber !== undefined;
  }

  onClick("show-graphics", () => {
    panel.hidden = !panel.hidden;
    part("show-graphics").ariaExpanded = String(!panel.hidden);
    return refresh();
  });
  bench.onOpen(() => void refresh());
  part("machine").addEventListener("change", refresh);
  onClick("udg-clear", () => cells.forEach((cell) => (cell.checked = false)));
  part("udg").onsubmit = async (event) => {
    event.preventDefault();
    const byte = (_: unknown, row: number): number =>
      cells
        .slice(row * SIDE, (row + 1) * SIDE)
        .reduce((bits, cell) => 2 * bits + Number(cell.checked), 0);
    const rows = Uint8Array.from({ length: SIDE }, byte);
    const made = await office.graphicLine(
      bench.work,
      line.valueAsNumber || undefined,
      letter.value || undefined,
      rows,
    );
    bench.editor.addRow(made.text, made.row);
    await refresh();
  };
}

function block(bits: number, type: (event: PointerEvent) => void): HTMLElement {
  const isInked = QUARTERS.map((bit) => (bits & bit) > 0);
  const element = button(
    "",
    type,
    `Block: ${QUARTER_NAMES.filter((_, at) => isInked[at]).join(", ")}`,
  );
  element.append(...isInked.map((it) => make("i", { className: it ? "ink" : "" })));
  return element;
}

/** Tab stops at one cell, the arrows move, and a drag paints. */
function buildGrid(grid: HTMLElement): HTMLInputElement[] {
  const cells = Array.from({ length: SIDE * SIDE }, (_, index) => {
    const ariaLabel = `Row ${Math.floor(index / SIDE) + 1}, column ${(index % SIDE) + 1}`;
    return make("input", { type: "checkbox", ariaLabel, tabIndex: index === 0 ? 0 : -1 });
  });
  let dragged: HTMLInputElement | undefined;
  let ink = true;
  cells.forEach((cell, index) => {
    cell.onfocus = () => cells.forEach((it) => (it.tabIndex = it === cell ? 0 : -1));
    cell.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -SIDE, ArrowDown: SIDE }[event.key];
      if (!step) return;
      event.preventDefault();
      cells[index + step]?.focus();
    };
    cell.onpointerdown = () => ([dragged, ink] = [cell, !cell.checked]);
    cell.onpointerenter = ({ buttons }) => {
      if (buttons === 1 && dragged && dragged !== cell) dragged.checked = cell.checked = ink;
    };
  });
  addEventListener("pointerup", () => (dragged = undefined));
  grid.append(...cells);
  return cells;
}
