// The one dialog, which each panel fills in its turn.

import { byId, type Child, make, part } from "../dom";
import { bringNoticesBack } from "../notices";

const dialog = byId("dialog", HTMLDialogElement);
dialog.onclose = () => dialog.open || bringNoticesBack();
// Only the backdrop is the dialog's own.
dialog.onmousedown = ({ target }) => target === dialog && dialog.close();

export function showDialog(title: string, ...body: Child[]): void {
  part("dialog-title").textContent = title;
  part("dialog-body").replaceChildren(...body);
  if (!dialog.open) dialog.showModal();
  (part("dialog-body").querySelector("button") ?? dialog.querySelector("button"))?.focus();
}

export function closeDialog(): void {
  dialog.close();
}

export const paragraph = (text: string): HTMLElement => make("p", {}, text);

export const list = (rows: HTMLElement[]): HTMLElement =>
  make("ul", { className: "rows" }, ...rows);

export function row(title: string, details: string, ...buttons: HTMLElement[]): HTMLElement {
  return make(
    "li",
    {},
    make("div", {}, make("b", {}, title), make("small", {}, details)),
    ...buttons,
  );
}

export function when(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
