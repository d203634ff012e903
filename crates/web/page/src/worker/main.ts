// A worker. Its first message says which it is, and brings the compiled engine.

import { expose } from "comlink";
import { initSync } from "engine";
import { machine } from "./machine";
import { office } from "./office";

const roles = { machine, office };
export type Roles = typeof roles;

export interface Start {
  role: keyof Roles;
  module: WebAssembly.Module;
}

function start({ data: { role, module } }: MessageEvent<Start>): void {
  initSync({ module });
  expose(roles[role]());
}

addEventListener("message", start, { once: true });
