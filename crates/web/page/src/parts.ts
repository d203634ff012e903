import type { Bench } from "./bench";
import type { Player } from "./player/player";
import type { Programs } from "./store/programs";
import type { Tapes } from "./store/tapes";
import type { RemoteOffice } from "./workers";

/** What the page's panels work with. */
export interface Parts {
  bench: Bench;
  player: Player;
  office: RemoteOffice;
  programs: Programs;
  tapes: Tapes;
}
