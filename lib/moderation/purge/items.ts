// A purge moves an account's titles, messages, likes and follows to `purged_items`, where no page or search reads them.
import { and, inArray, isNull, sql, type SQL } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { followRequests, follows } from "@/db/schema/follows";
import { threads } from "@/db/schema/forums";
import { messages } from "@/db/schema/messages";
import { posts } from "@/db/schema/posts";
import { purgedItems } from "@/db/schema/purges";
import { reactions } from "@/db/schema/reactions";
import { wasEverPublicSql } from "@/lib/access/sql";
import { entriesOfFollow, entryOfRequest, type Follow } from "@/lib/accounts/relations/entries";
import { insertRequests } from "@/lib/accounts/relations/follow-requests";
import { insertFollows } from "@/lib/accounts/relations/insert-follows";
import { addReactions, removeReactions } from "@/lib/content/reactions/reactions";
import { rewriteMessages } from "@/lib/delivery/messages/rewrite-messages";
import { endFollows } from "@/lib/discovery/change-relations/follow";
import { changeLists } from "@/lib/lists/change-lists";
import type { Id } from "@/lib/platform/ids/id";
import { emit } from "@/lib/platform/jobs/events";
import { noteLocks, rows, transaction, tx, unnestRows } from "@/lib/platform/postgres/database";

const ITEMS_PER_TRANSACTION = 200;
/** The title of a purged thread, which stays if others have replied in it. */
const NO_TITLE = "—";

type Item = typeof purgedItems.$inferSelect;

interface Kind {
  /** Selects the `item`, `text`, `html` and `created_at` of what is still to be removed. */
  select(account: Id): SQL;
  remove(items: Item[], account: Id): Promise<unknown>;
  restore(items: Item[], account: Id): Promise<unknown>;
}

const idsOf = (items: Item[]): Id[] => items.map(({ item }) => item);

const KINDS: Record<Item["kind"], Kind> = {
  title: {
    select: (account) => sql`
      select id, title, null, threads.published_at from ${threads} join ${posts} using (id)
      where threads.author_id = ${account} and title <> ${NO_TITLE} and (${wasEverPublicSql()} or removed_with = 'author')`,
    remove: (items) =>
      retitle(items.map(({ item, text }) => ({ id: item, from: text, to: NO_TITLE }))),
    restore: (items) =>
      retitle(items.map(({ item, text }) => ({ id: item, from: NO_TITLE, to: text }))),
  },
  message: {
    select: (account) => sql`
      select id, body, html, published_at from ${messages} where author_id = ${account} and html is not null`,
    remove: (items) => rewriteMessages(idsOf(items).map((id) => ({ id, body: null, html: null }))),
    restore: (items) =>
      rewriteMessages(items.map(({ item, text, html }) => ({ id: item, body: text, html }))),
  },
  like: {
    select: (account) => sql`
      select post_id, null, null, created_at from ${reactions} where account_id = ${account} and kind = 'likes'`,
    remove: (items, account) =>
      removeReactions(
        sql`account_id = ${account} and kind = 'likes' and ${inArray(reactions.postId, idsOf(items))}`,
      ),
    restore: (items, accountId) =>
      addReactions(
        items.map(({ item, createdAt }) => ({ postId: item, accountId, kind: "likes", createdAt })),
      ),
  },
  request: {
    select: (account) => sql`
      select followee_id, null, null, created_at from ${followRequests} where follower_id = ${account}`,
    remove: unfollow,
    async restore(items) {
      await changeLists({
        add: (await insertRequests(await followsIn(items))).map(entryOfRequest),
      });
    },
  },
  follow: {
    select: (account) => sql`
      select followee_id, null, null, created_at from ${follows} where follower_id = ${account}`,
    remove: unfollow,
    async restore(items) {
      await changeLists({
        add: (await insertFollows(await followsIn(items))).flatMap(entriesOfFollow),
      });
    },
  },
};

export async function removeItems(account: Id): Promise<void> {
  for (const [kind, { select, remove }] of Object.entries(KINDS)) {
    const someLeft = sql`
      select ${account}::bigint, ${kind}::text, item, text::text, html::text, created_at
      from (${select(account)} limit ${ITEMS_PER_TRANSACTION}) as found (item, text, html, created_at)`;
    await untilNoneIsLeft(
      () =>
        tx()
          .insert(purgedItems)
          .select(someLeft)
          .onConflictDoUpdate({
            target: [purgedItems.accountId, purgedItems.kind, purgedItems.item],
            set: { text: sql`excluded.text` },
          })
          .returning(),
      (items) => remove(items, account),
    );
  }
}

export async function restoreItems(account: Id): Promise<void> {
  for (const [kind, { restore }] of Object.entries(KINDS)) {
    const isAmongNext = sql`ctid = any(array(
      select ctid from ${purgedItems} where account_id = ${account} and kind = ${kind} limit ${ITEMS_PER_TRANSACTION}))`;
    await untilNoneIsLeft(
      () => tx().delete(purgedItems).where(isAmongNext).returning(),
      (items) => restore(items, account),
    );
  }
}

async function untilNoneIsLeft(
  take: () => Promise<Item[]>,
  change: (items: Item[]) => Promise<unknown>,
): Promise<void> {
  async function step(): Promise<boolean> {
    const items = await take();
    if (items.length > 0) await change(items);
    return items.length > 0;
  }
  while (await transaction(step));
}

/** A title that a moderator has changed meanwhile stays. */
async function retitle(
  changes: { id: Id; from: string | null; to: string | null }[],
): Promise<void> {
  noteLocks(
    "threads",
    changes.map(({ id }) => id),
  );
  const table = unnestRows(changes, {
    id: ["bigint", (it) => it.id],
    former: ["text", (it) => it.from],
    title: ["text", (it) => it.to],
  });
  const changed = await rows<{ id: Id }>(sql`
    update ${threads} set title = given.title from ${table}
    where threads.id = given.id and threads.title = former returning threads.id`);
  await emit(
    "thread.changed",
    changed.map(({ id }) => id),
  );
}

function unfollow(items: Item[]): Promise<void> {
  return endFollows(items.map(({ accountId, item }) => [accountId, item]));
}

/** Passes over the accounts that have since been deleted. */
async function followsIn(items: Item[]): Promise<Follow[]> {
  const present = await tx()
    .select({ id: accounts.id })
    .from(accounts)
    .where(and(inArray(accounts.id, idsOf(items)), isNull(accounts.deletedAt)));
  return items
    .filter(({ item }) => present.some(({ id }) => id === item))
    .map(({ accountId, item, createdAt }) => ({
      followerId: accountId,
      followeeId: item,
      createdAt,
    }));
}
