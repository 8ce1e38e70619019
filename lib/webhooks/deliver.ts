// Calls have a table and a loop of their own, so that a slow receiver holds up none of the site's jobs.
import { and, eq, lte, sql } from "drizzle-orm";
import { webhookCalls, webhooks } from "@/db/schema/webhooks";
import { WEBHOOK_EVENTS, type EventListener } from "@/lib/platform/events";
import type { Job } from "@/lib/platform/jobs";
import { db, given } from "@/lib/platform/postgres";
import { callHook, nextTry } from "./call";

type Webhook = typeof webhooks.$inferSelect;
type Call = typeof webhookCalls.$inferSelect;

const CALLS_AT_ONCE = 10;
/** About a day's worth. */
const MAX_ATTEMPTS = 32;
/** A receiver with a long backlog then lets the others have their turn. */
const MAX_TURN_MS = 2000;

export const queueWebhookCalls: EventListener = async (tx, events) => {
  const changes = events.filter(({ type }) => WEBHOOK_EVENTS.some((change) => change === type));
  if (changes.length === 0) return;
  const table = given(changes, {
    type: ["text", (event) => event.type],
    items: ["text", (event) => `{${event.items.join()}}`],
  });
  await tx.execute(sql`
    insert into ${webhookCalls} (webhook_id, type, items)
    select webhooks.id, type, items::bigint[] from ${webhooks} join ${table} on type = any(events)
    for key share of webhooks`);
};

export const callWebhooks: Job = {
  name: "call_webhooks",
  everyMs: 1000,
  async run() {
    await Promise.all((await db().select().from(webhooks)).map(takeTurn));
  },
};

async function takeTurn(webhook: Webhook): Promise<void> {
  const end = Date.now() + MAX_TURN_MS;
  let made: boolean[];
  do {
    made = await Promise.all((await claim(webhook)).map((call) => make(webhook, call)));
  } while (made.length === CALLS_AT_ONCE && made.some(Boolean) && Date.now() < end);
}

function claim(webhook: Webhook): Promise<Call[]> {
  const { id, webhookId, dueAt, attempts } = webhookCalls;
  const due = db()
    .select({ id })
    .from(webhookCalls)
    .where(and(eq(webhookId, webhook.id), lte(dueAt, sql`now()`)))
    .orderBy(dueAt)
    .limit(CALLS_AT_ONCE)
    .for("update", { skipLocked: true });
  return db()
    .update(webhookCalls)
    .set({ dueAt: nextTry(attempts), attempts: sql`${attempts} + 1` })
    .where(sql`${id} = any(array${due})`)
    .returning();
}

/** It names the items and no more, so a call that is retried cannot carry text that has been removed. */
async function make(webhook: Webhook, call: Call): Promise<boolean> {
  const message = { type: call.type, timestamp: call.createdAt, data: { ids: call.items } };
  const { problem = null } = await callHook(webhook, call.id, message);
  const isDropped = problem !== null && call.attempts >= MAX_ATTEMPTS;
  if (problem === null || isDropped) {
    await db().delete(webhookCalls).where(eq(webhookCalls.id, call.id));
  }
  if (problem !== null || webhook.problem !== null) {
    const dropped = sql`${webhooks.dropped} + ${Number(isDropped)}`;
    await db().update(webhooks).set({ problem, dropped }).where(eq(webhooks.id, webhook.id));
  }
  return problem === null;
}
