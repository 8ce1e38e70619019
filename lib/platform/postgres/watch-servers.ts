// Watches the primary and the replicas, and reports to the admin what each watch finds.
import pg from "pg";
import { messageOf } from "../errors";
import { runtime } from "../process/runtime";
import { reportOutcome, type Service } from "../services/reports";
import { ASK_EVERY_WORKER } from "./citus";
import { explainConnectionError } from "./connect";
import type { Watch } from "./servers";
import { hostAndDatabaseOf, watchPostgres } from "./watch";

const MAX_REPORTED_LAG_MS = 3000;

/** The primary is asked for its write-ahead log position only if there are replicas to compare it with. */
export function watchPrimary(url: string, { hasReplicas }: { hasReplicas: boolean }): Watch {
  const replication: Service = { kind: "replica", name: hostAndDatabaseOf(url) };
  return watchPostgres(url, {
    position: hasReplicas ? "pg_current_wal_flush_lsn()" : undefined,
    alsoAsk: () => (runtime().isDistributed ? ASK_EVERY_WORKER : undefined),
    onTick(watch) {
      reportOutcome({ kind: "postgres" }, silenceOf(watch));
      if (!hasReplicas || watch.isSilent()) return;
      reportOutcome(replication, refusalOf(watch, "No replica is used, because the primary"));
    },
  });
}

export function watchReplica(url: string, primary: Watch | undefined): Watch {
  const service: Service = { kind: "replica", name: hostAndDatabaseOf(url) };
  return watchPostgres(url, {
    position: "pg_last_wal_replay_lsn()",
    onTick(watch) {
      const problem = silenceOf(watch) ?? refusalOf(watch, "This replica is not used, because it");
      // A connection that has just broken is neither a failure yet nor a success.
      if (problem === undefined && watch.error() !== undefined) return;
      reportOutcome(service, problem ?? lagProblemOf(watch, primary));
    },
  });
}

function silenceOf(watch: Watch): string | undefined {
  if (!watch.isSilent()) return undefined;
  return watch.error() ? explainConnectionError(watch.error()) : "It does not answer.";
}

/** Some hosts do not let an ordinary user call the functions that give a position in the log. */
function refusalOf(watch: Watch, subject: string): string | undefined {
  const error = watch.error();
  // Classes 08 and 57 come from a server that is stopping, starting or out of reach.
  if (!(error instanceof pg.DatabaseError) || /^(08|57)/.test(error.code ?? "")) return undefined;
  return `${subject} does not say how far its write-ahead log has got: ${messageOf(error)}`;
}

function lagProblemOf(replica: Watch, primary: Watch | undefined): string | undefined {
  const [latest] = replica.readings();
  if (!latest) return "This server is not used, because it is not a streaming replica.";
  const earlier = primary?.readings().find(({ at }) => at < latest.at - MAX_REPORTED_LAG_MS);
  return earlier && latest.position < earlier.position
    ? `This replica is not used, because it is over ${MAX_REPORTED_LAG_MS / 1000} seconds behind.`
    : undefined;
}
