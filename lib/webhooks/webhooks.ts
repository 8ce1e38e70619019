import { eq, getTableColumns, sql } from "drizzle-orm";
import { z } from "zod";
import { webhookCalls, webhooks } from "@/db/schema/webhooks";
import type { Member } from "@/lib/accounts/viewer";
import { writeLog } from "@/lib/audit-log/write-log";
import type { Id } from "@/lib/ids/id";
import { newId } from "@/lib/ids/new-id";
import { found, Refusal } from "@/lib/platform/errors";
import { WEBHOOK_EVENTS } from "@/lib/platform/events";
import { MAX_WEBHOOKS } from "@/lib/platform/limits";
import { db, transaction } from "@/lib/platform/postgres";
import { hookUrlSchema, newSecret } from "./call";

export const newWebhookSchema = z.strictObject({
  url: hookUrlSchema,
  events: z
    .array(z.enum(WEBHOOK_EVENTS, `must be one of: ${WEBHOOK_EVENTS.join(", ")}`))
    .min(1, "must name at least one event")
    .default([...WEBHOOK_EVENTS]),
});

export const webhookSchema = z
  .object({
    id: z.string(),
    url: z.string(),
    secret: z.string(),
    events: z.array(z.string()),
    problem: z.string().nullable().describe("What was wrong with the last call."),
    waiting: z.int().describe("Calls that have yet to succeed."),
    dropped: z.int().describe("Calls that were given up."),
  })
  .meta({ id: "Webhook" });
export type WebhookView = z.output<typeof webhookSchema>;

export function getWebhooks(): Promise<WebhookView[]> {
  const waiting = db().$count(webhookCalls, sql`webhook_id = webhooks.id`);
  return db()
    .select({ ...getTableColumns(webhooks), waiting })
    .from(webhooks)
    .orderBy(webhooks.id);
}

export function addWebhook(
  admin: Member,
  { url, events }: z.output<typeof newWebhookSchema>,
): Promise<WebhookView> {
  return transaction(async (tx) => {
    if ((await tx.$count(webhooks)) >= MAX_WEBHOOKS) {
      const message = `A site has at most ${MAX_WEBHOOKS} webhooks.`;
      throw new Refusal("conflict", message, { detail: "too_many_webhooks" });
    }
    const webhook = { id: newId(), url, secret: newSecret(), events: [...new Set(events)] };
    await tx.insert(webhooks).values(webhook);
    await writeLog(admin, { action: "add_webhook", details: { to: hostOf(url) } });
    return { ...webhook, problem: null, waiting: 0, dropped: 0 };
  });
}

export async function removeWebhook(admin: Member, id: Id): Promise<void> {
  await transaction(async (tx) => {
    const [removed] = await tx.delete(webhooks).where(eq(webhooks.id, id)).returning();
    const from = hostOf(found(removed, "webhook").url);
    await writeLog(admin, { action: "remove_webhook", details: { from } });
  });
}

/** Moderators read the log, and the rest of a URL may be a key. */
const hostOf = (url: string): string => new URL(url).host;
