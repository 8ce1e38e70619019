import { sql } from "drizzle-orm";
import { events } from "@/db/schema/platform";
import { array, commitsSettled, isAnyOf, rows, transaction, tx } from "../postgres/database";
import { prepared } from "../postgres/prepared";
import { processState } from "../process/runtime";
import { drain } from "./batches";
import { enqueue, type Job } from "./job";

/** The events about posts, threads and reviews. Webhooks can subscribe to these. */
export const WEBHOOK_EVENTS = [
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
  | (typeof WEBHOOK_EVENTS)[number]
  | "post.counted"
  /** Its poll has a new vote, or its link has a card. */
  | "post.updated"
  | "thread.moved"
  /** A post that was not public has been given another status. */
  | "post.unshelved"
  /** A migration writes this, with one post of each thread, so that jobs fill what they keep for threads. */
  | "thread.upgraded"
  | "review.changed"
  | "deed.logged"
  | "conversation.changed"
  /** The text of some of its messages has changed. */
  | "conversation.rewritten"
  | "message.sent"
  | "follows.changed"
  | "access.changed";

/** A post has come into public view, or gone out of it. */
export const COMINGS_AND_GOINGS: EventType[] = ["post.published", "post.removed", "post.restored"];

export interface SiteEvent {
  type: EventType;
  items: string[];
}

/** A listener is given each event once, in the transaction that hands it on. */
export type EventListener = (events: SiteEvent[]) => Promise<void>;

/** A job that is given the ids of the items that some events were about. */
export interface Consumer extends Job<{ ids: string[] }> {
  events: EventType[];
}

const DELIVER_EVENTS = "deliver_events";
const EVENTS_PER_DELIVERY = 100;
/** An event that comes this soon after another waits for the next round, and shares its jobs. */
const BUSY_MS = 100;
const ROUND_MS = 500;

const emitted = processState("events.emitted", () => ({ count: 0, at: -Infinity }));

/** How many events this process has emitted. */
export const eventsSoFar = (): number => emitted().count;

/**
 * Records that something happened to these items. Events go through a table that writers only
 * append to: they never wait for each other, and a consumer gets a burst of them as one batch.
 */
export async function emit(type: EventType, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  const isBusy = performance.now() - emitted().at < BUSY_MS;
  Object.assign(emitted(), { count: eventsSoFar() + 1, at: performance.now() });
  await tx().execute(
    sql`insert into ${events} (type, items) values (${type}, ${array(ids, "bigint")})`,
  );
  if (!isBusy) await askForDelivery();
}

export function askForDelivery(): Promise<void> {
  return enqueue({ name: DELIVER_EVENTS }, undefined);
}

const selectWaiting = prepared("waiting_events", (db) =>
  db
    .select({ id: events.id })
    .from(events)
    .where(sql`id <> all(${sql.placeholder("except")})`)
    .orderBy(events.id)
    .limit(EVENTS_PER_DELIVERY),
);

async function nextEvents(except: number[]): Promise<number[]> {
  const waiting = await selectWaiting({ except });
  // A consumer reads the lists that the event's transaction wrote.
  if (waiting.length > 0) await commitsSettled();
  return waiting.map(({ id }) => id);
}

/** The job that hands events on. Each consumer gets a job of its own, so that it fails alone. */
export function deliverEventsTo(consumers: Consumer[], listener: EventListener): Job {
  return {
    name: DELIVER_EVENTS,
    everyMs: ROUND_MS,
    run: () =>
      drain<number>({
        next: nextEvents,
        work: (ids) => transaction(() => deliver(ids, consumers, listener)),
        fullBatch: EVENTS_PER_DELIVERY,
      }),
  };
}

async function deliver(
  eventIds: number[],
  consumers: Consumer[],
  listener: EventListener,
): Promise<void> {
  // Another process may have picked some of the same events. So lock them in order, and skip those it deleted.
  const batch = await rows<SiteEvent>(sql`
    with taken as materialized (
      select id from ${events} where ${isAnyOf(events.id, eventIds, "bigint")} order by id for update
    )
    delete from ${events} where id in (select id from taken) returning type, items`);

  for (const consumer of consumers) {
    const wanted = batch.filter((event) => consumer.events.includes(event.type));
    const ids = [...new Set(wanted.flatMap((event) => event.items))];
    if (ids.length > 0) await enqueue(consumer, { ids });
  }
  await listener(batch);
}

/** Whether the consumer has yet to see some event, so that what it maintains may lag behind. */
export async function isBehind(
  consumer: Pick<Consumer, "name" | "events">,
  ...subJobs: Job<never>[]
): Promise<boolean> {
  const names = [consumer, ...subJobs].map(({ name }) => name);
  const [row] = await rows<{ behind: boolean }>(sql`
    select exists (select from ${events} where ${isAnyOf(events.type, consumer.events, "text")})
        or exists (
          select from graphile_worker.jobs
          where ${isAnyOf(sql`task_identifier`, names, "text")} and attempts < max_attempts
        ) as behind`);
  return row?.behind ?? false;
}
