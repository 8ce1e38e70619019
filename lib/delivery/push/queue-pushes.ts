// A job pushes one notification or one conversation to one device. It holds no text: that is read when it runs.
import { sql, type SQL } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { messages, participants } from "@/db/schema/messages";
import { pushSubscriptions } from "@/db/schema/push";
import { isHiddenFrom } from "@/lib/accounts/relations/mutes-and-blocks";
import type { Id } from "@/lib/platform/ids/id";
import type { Consumer } from "@/lib/platform/jobs/events";
import { enqueueSlow, isQueued } from "@/lib/platform/jobs/slow-job";
import { PUSH_DELAY_SECONDS, PUSH_REPEAT_MINUTES } from "@/lib/platform/limits";
import { isAnyOf, rows, unnestRows } from "@/lib/platform/postgres/database";

export const SEND_PUSH = { name: "send_push" };

export type Subject = "notification" | "conversation";

/** A job's id is `subscription:subject:item`. */
export function parseJobId(id: string): { subscription: Id; subject: Subject; item: Id } {
  const [subscription, subject, item] = id.split(":") as [Id, Subject, Id];
  return { subscription, subject, item };
}

/** A notification that grows, such as the likes of a popular post, waits longer than a new one. */
export async function pushNotifications(
  written: { id: Id; accountId: Id; isNew: boolean }[],
): Promise<void> {
  if (written.length === 0) return;
  const table = unnestRows(written, {
    recipient: ["bigint", (it) => it.accountId],
    item: ["bigint", (it) => it.id],
    seconds: ["bigint", (it) => (it.isNew ? PUSH_DELAY_SECONDS : PUSH_REPEAT_MINUTES * 60)],
  });
  await schedule("notification", sql`select * from ${table}`);
}

export const pushMessages: Consumer = {
  name: "push_messages",
  events: ["message.sent"],
  run: ({ ids }) =>
    schedule(
      "conversation",
      sql`
        select distinct account_id as recipient, conversation_id as item, ${PUSH_DELAY_SECONDS}::int as seconds
        from ${messages} join ${participants} using (conversation_id)
          join ${accounts} as reader on reader.id = account_id
        where ${isAnyOf(messages.id, ids, "bigint")} and read_to < position
          and not ${isHiddenFrom(sql`reader.id`, sql`reader.role`, sql`author_id`)}`,
    ),
};

/** A push that is already queued keeps its time, and also covers whatever arrives meanwhile. */
async function schedule(subject: Subject, wanted: SQL): Promise<void> {
  const id = sql`concat_ws(':', push_subscriptions.id, ${subject}::text, item)`;
  const due = await rows<{ id: string; seconds: number }>(sql`
    select ${id} as id, seconds::int
    from (${wanted}) as wanted join ${pushSubscriptions} on account_id = recipient
    where not ${isQueued(SEND_PUSH, id)} order by 1`);
  await enqueueSlow(
    SEND_PUSH,
    due.map(({ id, seconds }) => ({ id, runAt: new Date(Date.now() + seconds * 1000) })),
  );
}
