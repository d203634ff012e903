// Messages at the foot of the page.

import { button, make, part } from "./dom";

export interface Offer {
  label: string;
  act: () => unknown;
}

const MOST = 3;
const SHOWN_FOR = 10_000;

/** News, which goes away by itself. */
export function tell(text: string, offer?: Offer): void {
  const notice = show(text, offer);
  setTimeout(() => notice.matches(":hover, :focus-within") || notice.remove(), SHOWN_FOR);
}

/** A failure, which stays until it is dismissed. */
export function warn(text: string, offer?: Offer): void {
  Object.assign(show(text, offer), { className: "failure", role: "alert" });
}

export const cause = (error: unknown): string =>
  error instanceof Error ? error.message || error.name : String(error);

/** From now on, whatever is refused or fails and is not caught is shown to the user. */
export function showFailures(): void {
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    warn(cause(event.reason));
  });
}

function show(text: string, offer?: Offer): HTMLElement {
  const notices = part("notices");
  const notice = make("div", {}, make("p", {}, text));
  const take = (): unknown => (notice.remove(), offer?.act());
  if (offer) notice.append(button(offer.label, take));
  notice.append(button("×", () => notice.remove(), "Dismiss"));
  [...notices.children].find((it) => it.firstChild?.textContent === text)?.remove();
  if (notices.children.length >= MOST) {
    (notices.querySelector("div:not(.failure)") ?? notices.firstElementChild)?.remove();
  }
  // An open dialog or a full screen hides all that is outside it.
  const front = document.querySelector("dialog[open]") ?? document.fullscreenElement;
  (front ?? document.body).append(notices);
  notices.append(notice);
  return notice;
}

/** For when a dialog or the full screen has closed. */
export function bringNoticesBack(): void {
  document.body.append(part("notices"));
}
