import { and, eq } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { pushSubscriptions } from "@/db/schema/push";
import { memberColumns } from "@/lib/accounts/find-account";
import type { SlowJob } from "@/lib/platform/jobs/slow-job";
import { PUSH_HOURS } from "@/lib/platform/limits";
import { db } from "@/lib/platform/postgres/database";
import { reportFailure, reportSuccess, type Service } from "@/lib/platform/services/reports";
import { HOUR_MS } from "@/lib/platform/time";
import { COMPOSERS } from "./compose-push";
import { postPush } from "./post-push";
import { parseJobId, SEND_PUSH } from "./queue-pushes";
import { isLive, type Subscription } from "./subscriptions";

const FIRST_PAUSE_MS = 20_000;

/** Members choose the hosts, so all others share one name. That keeps the list of failures short. */
const SERVICES = {
  Apple: ".push.apple.com",
  Google: ".googleapis.com",
  Microsoft: ".notify.windows.com",
  Mozilla: ".push.services.mozilla.com",
};

/** A failure pauses all the pushes to that device, so that an endpoint that hangs does not hold up the others. */
export const sendPush: SlowJob = {
  ...SEND_PUSH,
  atOnce: 10,
  async run(id) {
    const job = parseJobId(id);
    const isThis = eq(pushSubscriptions.id, job.subscription);
    const [to] = await db()
      .select({ subscription: pushSubscriptions, member: memberColumns })
      .from(pushSubscriptions)
      .innerJoin(accounts, eq(accounts.id, pushSubscriptions.accountId))
      .where(and(isThis, isLive()));
    if (!to) return "done";
    const { subscription, member } = to;
    const payload = await COMPOSERS[job.subject](member, job.item, subscription.locale);
    if (!payload || Date.now() - payload.timestamp > PUSH_HOURS * HOUR_MS) return "done";
    const { pausedUntil, failures } = subscription;
    if (pausedUntil && pausedUntil > new Date()) return { runAt: pausedUntil };

    const outcome = await postPush(subscription, payload);
    const update = db().update(pushSubscriptions);
    if (typeof outcome === "object") {
      reportFailure(serviceOf(subscription), outcome.problem);
      const runAt = endOfPause(failures, outcome.retryAfterSeconds);
      await update.set({ failures: failures + 1, pausedUntil: runAt }).where(isThis);
      return { runAt };
    }
    reportSuccess(serviceOf(subscription));
    if (outcome === "gone") await db().delete(pushSubscriptions).where(isThis);
    else if (failures > 0) await update.set({ failures: 0, pausedUntil: null }).where(isThis);
    return "done";
  },
};

function endOfPause(failures: number, askedSeconds = 0): Date {
  const pauseMs = Math.max(FIRST_PAUSE_MS * 2 ** failures, askedSeconds * 1000);
  return new Date(Date.now() + Math.min(pauseMs, HOUR_MS));
}

function serviceOf({ endpoint }: Subscription): Service {
  const { hostname } = new URL(endpoint);
  const [name = "other"] = Object.entries(SERVICES).find(([, end]) => hostname.endsWith(end)) ?? [];
  return { kind: "push", name };
}
