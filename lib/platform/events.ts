import { sql } from "drizzle-orm";
import { events } from "@/db/schema/platform";
import { enqueue, type Job } from "./jobs";
import { array, isAnyOf, rows, transaction, type Transaction } from "./postgres";

/** What has happened to a post, a thread or a review, as the admin's webhooks are told too. */
export const CHANGES = [
  "post.published",
  "post.edited",
  "post.removed",
  "post.restored",
  "post.moved",
  "thread.changed",
  "review.opened",
  "review.closed",
] as const;

export type EventType =
  | (typeof CHANGES)[number]
  | "post.counted"
  | "deed.logged"
  | "conversation.changed"
  | "access.changed";

/** A post has come into public view, or gone out of it. */
export const COMINGS_AND_GOINGS: EventType[] = ["post.published", "post.removed", "post.restored"];

export interface SiteEvent {
  type: EventType;
  items: string[];
}

/** Is given each event once, in the transaction that hands it on. */
export type EventListener = (tx: Transaction, events: SiteEvent[]) => Promise<void>;

/** A job that is given the ids of the items that some events were about. */
export interface Consumer extends Job<{ ids: string[] }> {
  events: EventType[];
}

const DELIVER_EVENTS = "deliver_events";
const EVENTS_PER_DELIVERY = 50;

/**
 * Records that something happened to these items. Events go through a table that writers only
 * append to: they never wait for each other, and a consumer gets a burst of them as one batch.
 */
export async function emit(tx: Transaction, type: EventType, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  await tx.execute(sql`
    with recorded as (insert into ${events} (type, items) values (${type}, ${array(ids, "bigint")}))
    select 1 from graphile_worker.add_job(${DELIVER_EVENTS})`);
}

/** The job that hands events on. Each consumer gets a job of its own, so that it fails alone. */
export function deliverEventsTo(consumers: Consumer[], listener: EventListener): Job {
  return {
    name: DELIVER_EVENTS,
    async run() {
      let delivered: number;
      do {
        delivered = await transaction((tx) => deliverBatch(tx, consumers, listener));
      } while (delivered === EVENTS_PER_DELIVERY);
    },
  };
}

async function deliverBatch(
  tx: Transaction,
  consumers: Consumer[],
  listener: EventListener,
): Promise<number> {
  const batch = await rows<SiteEvent>(sql`
    with taken as materialized (
      select id from ${events} order by id limit ${EVENTS_PER_DELIVERY} for update skip locked
    )
    delete from ${events} where id in (select id from taken) returning type, items`);

  for (const consumer of consumers) {
    const wanted = batch.filter((event) => consumer.events.includes(event.type));
    const ids = [...new Set(wanted.flatMap((event) => event.items))];
    if (ids.length > 0) await enqueue(tx, consumer, { ids });
  }
  await listener(tx, batch);
  return batch.length;
}

/** Whether the consumer has yet to see some event, so that what it maintains may lag behind. */
export async function isBehind(consumer: Consumer, ...subJobs: Job<never>[]): Promise<boolean> {
  const names = [consumer, ...subJobs].map(({ name }) => name);
  const [row] = await rows<{ behind: boolean }>(sql`
    select exists (select from ${events} where ${isAnyOf(events.type, consumer.events, "text")})
        or exists (
          select from graphile_worker.jobs
          where ${isAnyOf(sql`task_identifier`, names, "text")} and attempts < max_attempts
        ) as behind`);
  return row?.behind ?? false;
}
