// Ways to send calls, and to compare what comes of them.
import { setTimeout as sleep } from "node:timers/promises";
import { times } from "@/test/content";
import { percentile } from "../report";
import { openConnection, type Call } from "./connection";

export interface Load {
  origin: string;
  connections: number;
  next(connection: number): Call;
  /** In all. Without it, each connection sends as soon as it has an answer. */
  perSecond?: number;
}

export interface Result {
  rate: number;
  p50: number;
  p99: number;
}

/** `--quick` shortens these. */
export const pace = { rounds: 5, seconds: 4 };

export async function runLoad(load: Load, seconds = pace.seconds): Promise<Result> {
  const { origin, perSecond = Infinity } = load;
  const connections = await Promise.all(times(load.connections, () => openConnection(origin)));
  const samples: number[] = [];
  const start = performance.now();
  let sent = 0;
  await Promise.all(
    connections.map(async (connection, index) => {
      for (;;) {
        const due = start + (1000 * sent++) / perSecond;
        if (Math.max(due, performance.now()) >= start + 1000 * seconds) break;
        if (due > performance.now()) await sleep(due - performance.now());
        samples.push(await connection.send(load.next(index)));
      }
      connection.close();
    }),
  );
  return summarize(samples, Math.max(performance.now() - start, 1000 * seconds));
}

function summarize(samples: number[], milliseconds: number): Result {
  const rate = (1000 * samples.length) / milliseconds;
  return { rate, p50: percentile(samples, 0.5), p99: percentile(samples, 0.99) };
}

/** They take turns, after a round to warm up. Each figure is its median over the rounds. */
export async function compare<Name extends string>(
  ways: Record<Name, () => Promise<Result>>,
): Promise<Record<Name, Result>> {
  return medianOfRounds(async () => {
    const results = {} as Record<Name, Result>;
    for (const name of Object.keys(ways) as Name[]) results[name] = await ways[name]();
    return results;
  });
}

/** One call at a time, and in turn, so that whatever else the machine does falls on each alike. */
export async function compareCalls<Name extends string>(
  origin: string,
  ways: Record<Name, () => Call | Promise<Call>>,
  callsInRound = 1000,
): Promise<Record<Name, Result>> {
  const connection = await openConnection(origin);
  const names = Object.keys(ways) as Name[];
  return medianOfRounds(async () => {
    const samples = names.map((): number[] => []);
    for (let call = 0; call < callsInRound; call++) {
      for (const [at, name] of names.entries())
        samples[at]?.push(await connection.send(await ways[name]()));
    }
    const results = samples.map((own, at) => [names[at], summarize(own, sum(own))]);
    return Object.fromEntries(results) as Record<Name, Result>;
  }).finally(connection.close);
}

const sum = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0);

async function medianOfRounds<Name extends string>(
  runRound: () => Promise<Record<Name, Result>>,
): Promise<Record<Name, Result>> {
  const medians = await runRound();
  const rounds: Record<Name, Result>[] = [];
  while (rounds.length < pace.rounds) rounds.push(await runRound());
  for (const name of Object.keys(medians) as Name[]) {
    for (const figure of ["rate", "p50", "p99"] as const) {
      const values = rounds.map((round) => round[name][figure]);
      medians[name][figure] = percentile(values, 0.5);
    }
  }
  return medians;
}
