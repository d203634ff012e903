// The program in hand. It is kept in step in the editor, the machine and the browser's storage.

import type { Update, Work } from "engine";
import { byId } from "./dom";
import { breakpoints, setBreakpoints } from "./editor/breakpoints";
import { Editor, MOST_TEXT, TOO_LONG } from "./editor/editor";
import { Server } from "./editor/server";
import { tell, warn } from "./notices";
import type { Player, Start } from "./player/player";
import { keepOriginal, readOriginal } from "./store/originals";
import { type Kept, newId, type Programs } from "./store/programs";
import type { RemoteOffice } from "./workers";

interface InHand {
  id: string;
  work: Work;
  /** A trick or a link is not kept until it is changed, and until then the address opens it. */
  address?: string;
  originalKey?: string;
}

export class Bench {
  readonly editor: Editor;
  private inHand?: InHand;
  private readonly name = byId("name", HTMLInputElement);
  private readonly model = byId("machine", HTMLSelectElement);
  private readonly listeners: (() => void)[] = [];

  constructor(
    private readonly player: Player,
    office: RemoteOffice,
    private readonly programs: Programs,
  ) {
    this.editor = new Editor(new Server(office), {
      edited: (text) => this.edited(text),
      marked: (rows) => void player.machine.setBreakpoints(rows),
    });
    this.name.onchange = () => this.change({ name: this.name.value.trim() || "untitled" });
    this.model.onchange = () => this.chooseMachine(this.model.value || undefined);
    player.onUpdate((update) => this.follow(update));
    programs.onChange((id) => id === this.inHand?.id && this.followOtherTab());
  }

  get isOpen(): boolean {
    return this.inHand !== undefined;
  }

  get id(): string {
    return this.held.id;
  }

  get work(): Work {
    return this.held.work;
  }

  /** The address that opens it, if it has not been changed. */
  get address(): string | undefined {
    return this.held.address;
  }

  /** Tells of each program that is opened, and of a trick or a link becoming the user's own. */
  onOpen(listener: () => void): void {
    this.listeners.push(listener);
  }

  start(how: Start): Promise<void> {
    return this.player.start(this.work, how);
  }

  /** Opens a program that this address would open again. */
  visit(work: Work, address: string, how: Start): Promise<void> {
    this.hold({ id: newId(), work: checked(work), address });
    return this.start(how);
  }

  /** Opens a program as one of the user's, beside any others of that name that differ from it. */
  async add(work: Work, how: Start): Promise<void> {
    const { name, text, machine, original } = checked(work);
    for (const it of this.programs.all()) {
      const isAlike = it.name === name && it.text === text && it.machine === machine;
      if (isAlike && (await isFrom(it, original))) return this.reopen(it.id, how);
    }
    this.hold({ id: newId(), work });
    this.keep();
    return this.start(how);
  }

  async reopen(id: string, how: Start = "load"): Promise<void> {
    const file = this.programs.take(id)?.original;
    const bytes = file && (await readOriginal(file.key));
    const kept = this.programs.take(id);
    if (!kept) return warn("That program has been deleted.");
    if (file && !bytes)
      warn(`${kept.name} is here, but the rest of ${file.name} is not. Open it again.`);
    const original = bytes && { name: file.name, program: file.program, bytes };
    const { name, text, machine } = kept;
    this.hold({ id, work: { name, text, machine, original }, originalKey: file?.key });
    return this.start(how);
  }

  offerToReopen(id: string): void {
    const kept = this.programs.all().find((kept) => kept.id === id);
    const offer = { label: "Go back to it", act: () => this.reopen(id) };
    if (kept) tell(`${kept.name} is in My programs.`, offer);
  }

  private get held(): InHand {
    if (!this.inHand) throw new Error("No program is open yet");
    return this.inHand;
  }

  private hold(next: InHand): void {
    const last = this.inHand;
    this.inHand = next;
    this.name.value = next.work.name;
    this.model.value = next.work.machine ?? "";
    this.editor.open(next.work.text, next.work.machine);
    void this.player.machine.setBreakpoints([]);
    this.showAddress();
    if (last && last.id !== next.id) this.offerWayBack(last);
  }

  private offerWayBack({ id, work, address }: InHand): void {
    if (address?.startsWith("#")) {
      tell(`${work.name} was not kept.`, {
        label: "Go back to it",
        act: () => this.add(work, "load"),
      });
    } else {
      this.offerToReopen(id);
    }
  }

  private showAddress(): void {
    history.replaceState(null, "", location.pathname + (this.address ?? ""));
    this.listeners.forEach((listener) => listener());
  }

  private edited(text: string): void {
    if (text === this.work.text) return;
    void this.player.machine.edit(text);
    this.change({ text });
  }

  private change(changes: Partial<Work>): void {
    this.held.work = { ...this.work, ...changes };
    this.keep();
  }

  private keep(): void {
    const { id, work, address } = this.held;
    const file = work.original;
    const original = file && {
      key: (this.held.originalKey ??= keepOriginal(file.name, file.bytes)),
      name: file.name,
      program: file.program,
    };
    const kept = this.programs.keep({ ...work, id, original, changed: Date.now() });
    Object.assign(this.held, {
      id: kept.id,
      work: { ...work, name: kept.name },
      address: undefined,
    });
    if (kept.name !== this.name.value) this.name.value = kept.name;
    // A trick or a link has been changed, and so is the user's.
    if (address !== undefined) this.showAddress();
  }

  private chooseMachine(machine?: string): Promise<void> {
    this.change({ machine });
    this.editor.setMachine(machine);
    return this.start("load");
  }

  private follow({ revision, breakpoints: rows, wantsEditor }: Update): void {
    const { view } = this.editor;
    if (revision && "edited" in revision) this.editor.replace(revision.edited);
    if (revision && "replaced" in revision) {
      this.hold({ id: newId(), work: revision.replaced });
      if (this.work.text) this.keep();
    }
    if (rows && String(rows) !== String(view.state.field(breakpoints))) {
      view.dispatch({ effects: setBreakpoints.of(rows) });
    }
    if (wantsEditor) view.focus();
  }

  private followOtherTab(): void {
    const kept = this.programs.take(this.id);
    // Its original may have been deleted with it, and is stored again at the next change.
    if (!kept) return void delete this.held.originalKey;
    const { name, text, machine } = kept;
    const isOtherMachine = machine !== this.work.machine;
    this.held.work = { ...this.work, name, text, machine };
    [this.name.value, this.model.value] = [name, machine ?? ""];
    if (isOtherMachine) this.editor.setMachine(machine);
    void this.player.machine.edit(text);
    this.editor.replace(text);
  }
}

async function isFrom({ original: own }: Kept, file: Work["original"]): Promise<boolean> {
  if (!own || !file) return !own && !file;
  const bytes = own.program === file.program ? await readOriginal(own.key) : undefined;
  return bytes?.length === file.bytes.length && bytes.every((byte, at) => byte === file.bytes[at]);
}

function checked(work: Work): Work {
  if (work.text.length > MOST_TEXT) throw new Error(`${work.name} is too big: ${TOO_LONG}.`);
  return work;
}
