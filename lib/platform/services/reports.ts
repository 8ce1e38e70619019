// How an outside service reports that it fails, and that it works again. A report only changes this
// process's memory, so it is cheap and can be made anywhere: in a transaction, or while Postgres is
// down. `save-reports.ts` writes the reports to the database, where the admin area reads them.
import type { SERVICE_KINDS } from "@/db/schema/platform";
import { messageOf, rootCause } from "../errors";
import { log } from "../process/log";
import { processState } from "../process/runtime";

export interface Service {
  kind: (typeof SERVICE_KINDS)[number];
  /** Tells apart several services of one kind, such as two replicas. */
  name?: string;
}

export interface Report {
  service: Service;
  /** This process's latest failure. It stays after a recovery, until both have been saved. */
  failure?: { cause: string; since: Date; latestAt: Date };
  isFailing: boolean;
  /** Whether the service has been used since the report was saved. */
  isFresh: boolean;
  /** Cleared when the service starts or stops failing, so that the change is saved at once. */
  savedAt?: number;
}

const MAX_CAUSE_CHARACTERS = 400;

const TITLES: Record<Service["kind"], string> = {
  postgres: "Postgres",
  replica: "Replication",
  replica_reads: "Reading from the replica",
  redis: "Redis",
  mail: "The mail server",
  sms: "The SMS gateway",
  media_writes: "Saving media",
  media_reads: "Reading media",
  temp_folder: "The temporary folder",
  classifier: "The classifier",
  webhook: "The webhook",
  provider: "The sign-in provider",
  proxy: "Finding visitors' addresses",
  push: "The push service",
};

export const reports = processState("service-reports", () => new Map<string, Report>());

/** Logs the failure, unless this process already knows the service to be failing. */
export function reportFailure(service: Service, problem: unknown): void {
  const [report, cause, now] = [reportOf(service), describeCause(problem), new Date()];
  const earlier = report.isFailing ? report.failure : undefined;
  if (!earlier) {
    log.warn({ service: service.kind }, `${titleOf(service)} is failing: ${cause}`);
    report.savedAt = undefined;
  }
  report.failure = { cause, since: earlier?.since ?? now, latestAt: now };
  report.isFailing = report.isFresh = true;
}

/** Logs the recovery, if the service was failing. */
export function reportSuccess(service: Service): void {
  const report = reportOf(service);
  if (report.isFailing) {
    log.info({ service: service.kind }, `${titleOf(service)} works again.`);
    report.savedAt = undefined;
  }
  report.isFailing = false;
  report.isFresh = true;
}

/** Reports a failure if there is a problem, and a success if there is none. */
export function reportOutcome(service: Service, problem: unknown): void {
  if (problem === undefined) reportSuccess(service);
  else reportFailure(service, problem);
}

function reportOf(service: Service): Report {
  // A command that opens no site, such as the preview of an import, has nowhere to keep a report.
  const all = globalThis.dogearRuntime && reports();
  const key = `${service.kind} ${service.name ?? ""}`;
  const report = all?.get(key) ?? { service, isFailing: false, isFresh: false };
  all?.set(key, report);
  return report;
}

const titleOf = ({ kind, name }: Service): string =>
  name ? `${TITLES[kind]} (${name})` : TITLES[kind];

/** A server's answer may quote what it was sent, so addresses and passwords are taken out. */
function describeCause(problem: unknown): string {
  const cause = messageOf(rootCause(problem))
    .slice(0, 2 * MAX_CAUSE_CHARACTERS)
    .replaceAll(/[\s\p{Cc}]+/gu, " ")
    // Redis repeats the arguments of a command that it does not know, such as a password.
    .replace(/,? with args beginning with.*/, "")
    // An e-mail address, a URL with a password, or a phone number.
    .replaceAll(/[^\s<>@]+@[^\s<>]+|\+\d{7,}/g, "[hidden]")
    .slice(0, MAX_CAUSE_CHARACTERS)
    .trim();
  return isUnknownAuthority(cause) && !cause.includes("sslrootcert")
    ? `${cause}. To trust a private certificate authority, set NODE_EXTRA_CA_CERTS to its file.`
    : cause;
}

/** Matches OpenSSL's message, because some drivers replace the error's code with one of their own. */
export function isUnknownAuthority(message: string): boolean {
  return /self.signed certificate|unable to (verify the first|get (local )?issuer) cert/.test(
    message,
  );
}
