// The machine with its screen, sound, keys and buttons. The page and an exported file both have one.

import type { Update, Work } from "engine";
import { onClick, part, setText, toggle } from "../dom";
import { bringNoticesBack, cause, tell, warn } from "../notices";
import { type RemoteMachine, startWorker } from "../workers";
import { buildKeyboard } from "./keyboard";
import { listenForKeys } from "./keys";
import { Screen } from "./screen";
import { Speaker } from "./speaker";

/** A run takes the keys and comes into view. A preview is one that does neither. */
export type Start = "load" | "run" | "preview" | "step";

export class Player {
  readonly machine: RemoteMachine;
  private readonly screen = new Screen();
  private readonly speaker = new Speaker();
  private readonly listeners: ((update: Update) => void)[] = [];
  /** How many programs are on their way. Until they arrive, updates are about an earlier one. */
  private starting = 0;

  constructor(module: WebAssembly.Module) {
    this.machine = startWorker("machine", module);
    listenForKeys(part("screen"), this.machine);
    buildKeyboard(part("keyboard"), this.machine);
    this.connectButtons();
    this.takeTurns().catch((error: unknown) => {
      const reload = { label: "Reload", act: () => location.reload() };
      warn(`The machine has failed: ${cause(error)}`, reload);
    });
  }

  onUpdate(listener: (update: Update) => void): void {
    this.listeners.push(listener);
  }

  /** Says what the Run button and its key do. */
  onRun(run: () => unknown): void {
    onClick("run", run);
    addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      return run();
    });
  }

  async start(work: Work, how: Start): Promise<void> {
    if (how === "run") this.present();
    this.starting++;
    const started =
      how === "load" ? this.machine.load(work) : this.machine.run(work, how === "step");
    await started.finally(() => this.starting--);
  }

  tap(key: string): void {
    void this.machine.press(key);
    void this.machine.release(key);
  }

  focus(): void {
    part("screen").focus({ preventScroll: true });
  }

  private present(): void {
    this.focus();
    part("player").scrollIntoView({ block: "nearest" });
  }

  private async takeTurns(): Promise<never> {
    for (;;) {
      const update = await this.machine.turn();
      if (update.frame) this.screen.show(update.frame);
      if (update.isHushed) this.speaker.hush();
      if (update.sound) this.speaker.play(update.sound);
      if (update.status) {
        setText(part("caption"), `${update.status.machine} · ${update.status.caption}`);
      }
      update.notices.forEach((notice) => tell(notice));
      if (this.starting > 0) update.revision = update.breakpoints = undefined;
      this.listeners.forEach((listener) => listener(update));
    }
  }

  private connectButtons(): void {
    onClick("break", () => this.tap("Escape"));
    toggle("fast", (isOn) => this.machine.setFast(isOn));
    toggle("sound", (isOn) => {
      this.speaker.isOn = isOn;
      this.speaker.hush();
    });
    const showKeyboard = toggle("keys", (isOn) => (part("keyboard").hidden = !isOn));
    showKeyboard(matchMedia("(pointer: coarse), (max-width: 600px)").matches);

    // A phone that has no full screen gets the whole window.
    const player = part("player");
    const fill = toggle("full", (isOn) => {
      player.classList.toggle("full", isOn);
      if (isOn) this.focus();
      if (!document.fullscreenEnabled || isOn === Boolean(document.fullscreenElement)) return;
      return isOn ? player.requestFullscreen() : document.exitFullscreen();
    });
    document.onfullscreenchange = () => {
      if (document.fullscreenElement) return;
      fill(false);
      bringNoticesBack();
    };

    // After a click, Space and Enter are for the game, not for the button again.
    player.addEventListener("click", ({ detail }) => detail > 0 && this.focus());
    for (const gesture of ["click", "keydown"])
      addEventListener(gesture, () => this.speaker.wake());
  }
}
