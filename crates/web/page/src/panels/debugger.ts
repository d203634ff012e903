// The debugger's buttons and panes.

import type { Status } from "engine";
import { byId, make, onClick, part, setText } from "../dom";
import { toggleBreakpoint } from "../editor/breakpoints";
import { showHeat, showHere } from "../editor/run-marks";
import type { Parts } from "../parts";

/** Each button's key, which is the terminal's. */
const KEYS = { pause: "F5", back: "F6", step: "F7", over: "F8", out: "F9" };

export function connectDebugger({ bench, player }: Parts): void {
  const { view } = bench.editor;
  let status: Status | undefined;

  function move(key: string): unknown {
    const isForward = key === KEYS.step || key === KEYS.over;
    const isOver = status?.activity === "stopped" && (status.isBehind || !status.isCutShort);
    if (isOver && isForward) return bench.start("step");
    player.tap(status?.activity === "running" ? KEYS.pause : key);
    // The program will want its keys.
    if (key === KEYS.pause && status?.activity === "paused") player.focus();
  }

  for (const [id, key] of Object.entries(KEYS)) onClick(id, () => move(key));
  onClick("breakpoint", () => toggleBreakpoint(view));
  onClick("profile", () => player.machine.profile());
  addEventListener("keydown", (event) => {
    const isReload = event.key === KEYS.pause && (event.ctrlKey || status?.activity === "stopped");
    if (isReload || !Object.values(KEYS).includes(event.key)) return;
    event.preventDefault();
    move(event.key);
  });

  player.onUpdate((update) => {
    if (!update.status) return;
    const earlier = status;
    status = update.status;
    showPanes(status);
    if (JSON.stringify(status.here) !== JSON.stringify(earlier?.here)) showHere(view, status.here);
    if (status.heat && !earlier?.heat) showHeat(view, status.heat);
    if (status.activity === "running" && earlier?.activity === "stopped") showHeat(view, []);
  });
}

function showPanes({ activity, isBehind, variables, stack, messages, page }: Status): void {
  setText(part("pause"), activity === "paused" ? "Go on" : "Pause");
  byId("pause", HTMLButtonElement).disabled = activity === "stopped";
  byId("out", HTMLButtonElement).disabled = activity === "stopped";
  part("behind").hidden = !isBehind || activity === "stopped";
  part("inspector").classList.toggle("running", activity === "running");
  part("variables").replaceChildren(
    ...variables.map(([row, isChanged]) => make("li", {}, isChanged ? `*${row}` : row)),
  );
  part("stack").replaceChildren(...stack.map((row) => make("li", {}, row)));
  const answers = part("answers");
  setText(answers, [...messages, ...page].join("\n"));
  answers.hidden = !answers.textContent;
  if (document.activeElement === part("command")) answers.scrollIntoView({ block: "nearest" });
  answers.scrollTop = page.length > 0 ? 0 : answers.scrollHeight;
}
