// Finding and making elements. Every string that passes through here becomes text, never markup.

type Tags = HTMLElementTagNameMap;
export type Child = Node | string;

export function byId<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no #${id}`);
  return found;
}

export const part = (id: string): HTMLElement => byId(id, HTMLElement);

export function make<Tag extends keyof Tags>(
  tag: Tag,
  properties: Partial<Tags[Tag]> = {},
  ...children: Child[]
): Tags[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function button(
  text: string,
  onclick: (event: PointerEvent) => unknown,
  ariaLabel?: string,
): HTMLButtonElement {
  return make("button", { type: "button", onclick, ariaLabel: ariaLabel ?? null }, text);
}

export function onClick(id: string, action: () => unknown): void {
  part(id).onclick = action;
}

/** Makes a button one that stays down, and gives the means to set it. */
export function toggle(id: string, apply: (isOn: boolean) => unknown): (isOn: boolean) => unknown {
  const element = part(id);
  const set = (isOn: boolean): unknown => {
    element.setAttribute("aria-pressed", String(isOn));
    return apply(isOn);
  };
  element.onclick = () => set(element.getAttribute("aria-pressed") !== "true");
  return set;
}

/** Leaves the same text alone, so that a screen reader does not start on it again. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function download(name: string, contents: Uint8Array | string): void {
  const blob = new Blob([contents as BlobPart], { type: "application/octet-stream" });
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
