import { setTimeout as sleep } from "node:timers/promises";
import { isInTransaction, serverState } from "./database";

interface Call<Input, Output> {
  input: Input;
  resolve(output: Output | Promise<Output>): void;
  reject(error: unknown): void;
}

const MAX_CALLS_PER_RUN = 100;
/** A run that takes longer is probably waiting for a lock, so the next run starts without waiting for it. */
const PATIENCE_MS = 250;
/** Runs that wait for a lock must leave most of the connection pool to other work. */
const MAX_RUNS_AT_ONCE = 4;

/**
 * Combines concurrent calls into one call of `run`, since a round trip or a commit costs much the same for
 * one input as for many. `run` returns an output for each input. A call never joins a run that has begun,
 * so it sees every write that came before it.
 *
 * The run after a shared one begins at least `spacingMs` after that began, so that a steady stream of calls leaves
 * time for other work. A run for a single caller delays nobody.
 */
export function batched<Input, Output>(
  name: string,
  run: (inputs: Input[]) => Promise<(Output | Promise<Output>)[]>,
  { spacingMs = 0 } = {},
): (input: Input) => Promise<Output> {
  const queue = serverState(`together.${name}`, () => ({
    runs: new Set<Promise<void>>(),
    waiting: [] as Call<Input, Output>[],
    isDraining: false,
  }));

  async function answer(calls: Call<Input, Output>[]): Promise<void> {
    try {
      const outputs = await run(calls.map(({ input }) => input));
      calls.forEach((call, at) => call.resolve(outputs[at] as Output));
    } catch (error) {
      for (const call of calls) call.reject(error);
    }
  }

  async function drain(state: ReturnType<typeof queue>): Promise<void> {
    state.isDraining = true;
    while (state.waiting.length > 0) {
      // Wait, so that the other requests from this turn of the event loop can join the batch.
      await new Promise(setImmediate);
      const nextAt = performance.now() + spacingMs;
      const calls = state.waiting.splice(0, MAX_CALLS_PER_RUN);
      const running = answer(calls);
      state.runs.add(running);
      await new Promise((resolve) => {
        const timer = setTimeout(resolve, PATIENCE_MS);
        void running.then(() => (state.runs.delete(running), resolve(clearTimeout(timer))));
      });
      if (state.runs.size >= MAX_RUNS_AT_ONCE) await Promise.race(state.runs);
      if (calls.length > 1 && performance.now() < nextAt) await sleep(nextAt - performance.now());
    }
    state.isDraining = false;
  }

  return async (input) => {
    // A call inside a transaction is not batched: it must see that transaction's writes, and commit or fail with it.
    if (isInTransaction()) return (await run([input]))[0] as Output;
    const state = queue();
    return new Promise<Output>((resolve, reject) => {
      state.waiting.push({ input, resolve, reject });
      if (!state.isDraining) void drain(state);
    });
  };
}
