// A card for each of the three tricks, with its switch between as printed and repaired.

import type { Work } from "engine";
import cardtrick from "../../../../../programs/cardtrick.bas";
import magicnumbers from "../../../../../programs/magicnumbers.bas";
import numberjuggle2 from "../../../../../programs/numberjuggle2.bas";
import { button, make, part } from "../dom";
import type { Parts } from "../parts";

interface Trick {
  name: string;
  text: string;
  title: string;
  patter: string;
}

const TRICKS: Trick[] = [
  {
    name: "cardtrick",
    text: cardtrick,
    title: "Card Trick",
    patter: "Think of a card. Press 1, 2 or 3 for its row.",
  },
  {
    name: "numberjuggle2",
    text: numberjuggle2,
    title: "Number Juggle 2",
    patter: "Two players, and two secret numbers.",
  },
  {
    name: "magicnumbers",
    text: magicnumbers,
    title: "Magic Numbers",
    patter: "Any five cells add up to your number.",
  },
];

const address = (name: string, isRepaired: boolean): string =>
  `?run=${name}${isRepaired ? "&fix-bugs" : ""}`;

export async function playTrick(
  { bench, office }: Parts,
  name: string,
  isRepaired: boolean,
): Promise<void> {
  const trick = TRICKS.find((trick) => trick.name === name);
  if (!trick) {
    throw new Error(
      `No program is called ${name}. There are ${TRICKS.map((it) => it.name).join(", ")}.`,
    );
  }
  const work: Work = { name, text: trick.text };
  if (isRepaired) work.text = (await office.repair(work)).text;
  await bench.visit(work, address(name, isRepaired), "run");
}

export function showTricks(parts: Parts): void {
  part("tricks").append(...TRICKS.map((trick) => card(parts, trick)));
}

function card(parts: Parts, { name, text, title, patter }: Trick): HTMLElement {
  const radio = (checked: boolean): HTMLInputElement =>
    make("input", { type: "radio", name, checked });
  const [printed, repaired] = [radio(false), radio(true)];
  const play = (): Promise<void> => playTrick(parts, name, repaired.checked);
  const changes = make("div", { className: "changes", role: "group", ariaLabel: "Changed lines" });
  const choice = make(
    "div",
    { className: "switch", role: "radiogroup", ariaLabel: `Version of ${title}` },
    make("label", {}, printed, "as printed"),
    make("label", {}, repaired, "repaired"),
  );
  const heading = make("h2", {}, button(title, play, `Play ${title}`));
  const element = make("article", {}, heading, choice, make("p", {}, patter), changes);

  choice.onchange = () => {
    element.classList.add("touched");
    return element.ariaCurrent && play();
  };
  parts.bench.onOpen(() => {
    const version = [false, true].find((it) => parts.bench.address === address(name, it));
    element.ariaCurrent = version === undefined ? null : "true";
    if (version !== undefined) (version ? repaired : printed).checked = true;
  });
  void parts.office.repair({ name, text }).then((mended) => {
    changes.append(...changedLines(text, mended.text));
    changes.title = mended.account.join("\n");
  });
  return element;
}

/** No two lines of a listing are alike, since they have numbers. */
function changedLines(printed: string, repaired: string): HTMLElement[] {
  const only = (tag: "del" | "ins", text: string, other: string): HTMLElement[] => {
    const others = new Set(other.split("\n"));
    return text.split("\n").flatMap((line) => (others.has(line) ? [] : make(tag, {}, line)));
  };
  const lines = [...only("del", printed, repaired), ...only("ins", repaired, printed)];
  lines.sort((one, other) => parseInt(one.textContent) - parseInt(other.textContent));
  return lines.length > 0 ? lines : [make("span", {}, "No line needs a repair.")];
}
