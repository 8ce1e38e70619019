// Posts are exported by id, which keeps the order of posts with equal times. A linked post is written first.
import { and, eq, getTableColumns, isNull, isNotNull, lte, not, or } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { votes } from "@/db/schema/polls";
import { posts } from "@/db/schema/posts";
import { reactions } from "@/db/schema/reactions";
import { isPublishedSql, isRemovedSql } from "@/lib/access/sql";
import { isRemoved } from "@/lib/access/status";
import { imagesOf } from "@/lib/content/cards/card";
import { byId } from "@/lib/platform/collections";
import { found } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { newId } from "@/lib/platform/ids/new-id";
import { db } from "@/lib/platform/postgres/database";
import type { RecordInput } from "@/lib/transfer/records/record";
import { linksOf, nameOf, recordOf } from "./item-record";
import { earlierVersions, itemsById, selectItems, type ItemRow } from "./load-items";
import { after, scanBatches, type Exported, type Scope } from "./scan";

export async function* exportPosts(scope: Scope): Exported {
  const { account } = scope;
  const isInScope = (item: ItemRow): boolean =>
    !isRemoved(item.status) && (!account || item.authorId === account);
  // A removed post that was imported is written too. Otherwise importing its archive again would bring it back.
  const hasTurn = (item: ItemRow): boolean => isInScope(item) || (!account && item.ref !== null);
  const newest = newId();
  /** Every post with a turn (see `hasTurn`) and an id up to this one has been written. */
  let reached = -1n;
  /** The stand-ins, and the posts that had to be written before their turn. */
  const early = new Set<Id>();
  const isWritten = (item: ItemRow): boolean =>
    early.has(item.id) || (hasTurn(item) && BigInt(item.id) <= reached);

  /** Loads what a batch needs. Returns a function that writes one post, after the posts that it links to. */
  async function writerFor(batch: ItemRow[]): Promise<(item: ItemRow) => Exported> {
    const targetsOf = (item: ItemRow): Id[] =>
      Object.values(linksOf(item, !isInScope(item))).flatMap((id) => id ?? []);
    const known = byId(batch);
    for (let open = batch; open.length > 0;) {
      const loaded = await itemsById(
        account,
        [...new Set(open.flatMap(targetsOf))].filter((id) => !known.has(id)),
      );
      for (const item of loaded) known.set(item.id, item);
      open = loaded.filter((item) => !isWritten(item));
    }
    const versions = await earlierVersions(
      [...known.values()].filter((item) => isInScope(item) && !isWritten(item)),
    );
    const itemAt = (id: Id): ItemRow => found(known.get(id), "post");

    return async function* write(item): Exported {
      if (isWritten(item)) return;
      early.add(item.id);
      for (const id of targetsOf(item)) yield* write(itemAt(id));
      const earlier = isInScope(item) ? (versions.get(item.id) ?? []) : undefined;
      for (const { file, preview } of earlier
        ? [...earlier, item].flatMap(({ media }) => media)
        : []) {
        yield* scope.files(file);
        yield* scope.files(preview);
      }
      for (const { file } of earlier ? imagesOf(item.card) : []) yield* scope.files(file);
      yield recordOf(item, earlier, (id) => nameOf(itemAt(id), scope.source));
    };
  }

  /** Writes a record for each row, after the post that the row is about. */
  async function* aboutPosts<Row extends { postId: Id; handle: string }>(
    batches: AsyncIterable<Row[]>,
    toRecord: (row: Row, common: { source?: string; account: string; post: string }) => RecordInput,
  ): Exported {
    for await (const batch of batches) {
      const items = byId(
        await itemsById(
          account,
          batch.map((it) => it.postId),
        ),
      );
      const write = await writerFor([...items.values()]);
      for (const row of batch) {
        const item = found(items.get(row.postId), "post");
        yield* write(item);
        const { source, ref } = nameOf(item, scope.source);
        yield toRecord(row, { source: source || undefined, account: row.handle, post: ref });
      }
    }
  }

  const isUp = not(isRemovedSql());
  const isWanted = and(
    lte(posts.id, newest),
    account ? and(isUp, eq(posts.authorId, account)) : or(isUp, isNotNull(posts.ref)),
  );
  for await (const batch of scanBatches((last?: ItemRow) =>
    selectItems(account, isWanted, after([posts.id], last && [last.id])),
  )) {
    const write = await writerFor(batch);
    for (const item of batch) {
      yield* write(item);
      reached = BigInt(item.id);
      early.delete(item.id);
    }
  }

  const { postId, accountId, kind, createdAt } = reactions;
  const reacted = scanBatches(
    (last?: Pick<typeof reactions.$inferSelect, "postId" | "accountId" | "kind">) =>
      db()
        .select({ postId, accountId, kind, createdAt, handle: accounts.handle })
        .from(reactions)
        .innerJoin(accounts, and(eq(accounts.id, accountId), isNull(accounts.deletedAt)))
        .innerJoin(posts, and(eq(posts.id, postId), isPublishedSql()))
        .where(
          and(
            account ? eq(accountId, account) : undefined,
            after([postId, accountId, kind], last && [last.postId, last.accountId, last.kind]),
          ),
        )
        .orderBy(postId, accountId, kind),
  );
  yield* aboutPosts(reacted, ({ kind, createdAt }, common) => {
    const time = createdAt.toISOString();
    if (kind === "likes") return { type: "like", ...common, likedAt: time };
    return { type: kind === "shares" ? "share" : "bookmark", ...common, createdAt: time };
  });

  const voted = scanBatches((last?: { postId: Id; accountId: Id }) =>
    db()
      .select({ ...getTableColumns(votes), handle: accounts.handle })
      .from(votes)
      .innerJoin(accounts, and(eq(accounts.id, votes.accountId), isNull(accounts.deletedAt)))
      .innerJoin(posts, and(eq(posts.id, votes.postId), isPublishedSql(), isNotNull(posts.poll)))
      .where(
        and(
          account ? eq(votes.accountId, account) : undefined,
          after([votes.postId, votes.accountId], last && [last.postId, last.accountId]),
        ),
      )
      .orderBy(votes.postId, votes.accountId),
  );
  yield* aboutPosts(voted, ({ options }, common) => ({ type: "vote", ...common, options }));
}
