import type { Config } from "../config/config";
import type { Postgres, Replica, Watch } from "../postgres/servers";
import type { RedisConnection } from "../redis/connection";
import { stateIn, type Memory } from "./state";

/** All of a process's state. It is on `globalThis` because Next bundles its own copy of each module. */
export interface Runtime extends Postgres {
  config: Config;
  /** The database is PGlite: one backend, and so one transaction at a time. */
  embedded: boolean;
  /** `dogear distribute` has spread the lists over the workers of a Citus cluster. */
  isDistributed: boolean;
  /** It is `dogear start` or `dogear worker`, and not a command that does one thing and ends. */
  isService: boolean;
  watch: Watch | undefined;
  replicas: Replica[];
  redis: RedisConnection | undefined;
  secret: string;
  configMemory: Memory;
}

declare global {
  var dogearRuntime: Runtime | undefined;
}

export function runtime(): Runtime {
  if (!globalThis.dogearRuntime) throw new Error("Dogear is not running. Use `dogear start`.");
  return globalThis.dogearRuntime;
}

/** Declares a feature's own share of the runtime. */
export const processState = stateIn(() => runtime().memory);

/** Declares process state that depends on the settings. A test that changes them resets all of it. */
export const configState = stateIn(() => runtime().configMemory);
