// The engine runs only in workers, so that no program and no file can keep the page waiting.

import { type Remote, wrap } from "comlink";
import type { Machine } from "./worker/machine";
import type { Roles, Start } from "./worker/main";
import type { Office } from "./worker/office";

export type RemoteMachine = Remote<Machine>;
export type RemoteOffice = Remote<Office>;

export function startWorker<Role extends keyof Roles>(
  role: Role,
  module: WebAssembly.Module,
): Remote<ReturnType<Roles[Role]>> {
  const script = new Blob([WORKER_SOURCE], { type: "text/javascript" });
  const worker = new Worker(URL.createObjectURL(script), { name: role });
  worker.postMessage({ role, module } satisfies Start);
  return wrap(worker);
}
