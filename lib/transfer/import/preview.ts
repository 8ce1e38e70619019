// A dry run only reads. Writing and rolling back would hold the site's lists for as long as an import takes.
import { or, sql } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { follows } from "@/db/schema/follows";
import { foldedHandle } from "@/lib/accounts/find-account";
import type { Id } from "@/lib/platform/ids/id";
import { db, unnestRows, isAnyOf } from "@/lib/platform/postgres/database";
import { findGains, noteGains } from "@/lib/transfer/records/history";
import { GONE, is, isItem, type SiteRecord } from "@/lib/transfer/records/record";
import { findByRef, linkedRef, ownRef, withPosts, type RefKey } from "@/lib/transfer/records/refs";
import { noteItem, noteMore, type ImportResult } from "@/lib/transfer/records/result";
import { accountsIn, type Named } from "@/lib/transfer/records/write-accounts";
import { withoutKnownItems } from "@/lib/transfer/records/write-records";
import { splitOffWrong } from "./correct-posts";
import { followSource } from "./mirror/follow-source";

const nameOf = ({ handle, stranger }: Named): string =>
  stranger ? `@${stranger.origin}` : handle.toLowerCase();

/** Returns a function that counts in `result` the accounts, follows, posts, likes and changes that a batch would add. */
export function startPreview(result: ImportResult): (batch: SiteRecord[]) => Promise<void> {
  const [seenRefs, privateRefs] = [new Set<RefKey>(), new Set<RefKey>()];
  const [seenAccounts, seenFollows] = [new Set([GONE]), new Set<string>()];

  return async (records) => {
    const { wrong, others: batch } = await splitOffWrong(
      await followSource(records, result, { isDryRun: true }),
    );
    noteMore(result, "corrected", wrong.length);
    const known = await findByRef(
      batch.flatMap((it) => [(isItem(it) && ownRef(it)) || [], linkedRef(it) ?? []].flat()),
    );
    for (const [ref, { status }] of known) {
      seenRefs.add(ref);
      if (status === "private") privateRefs.add(ref);
    }
    const fresh = withoutKnownItems(batch, seenRefs);
    const updated = noteGains(result, await findGains(withPosts(batch, known)), batch);
    result.unchanged += batch.length - fresh.length - updated;
    const newLikes = fresh.filter(is("like")).filter((it) => !known.has(linkedRef(it) ?? ""));
    noteMore(result, "likes", newLikes.length);
    for (const record of fresh.filter(isItem)) {
      noteMore(result, "likes", record.likes ?? 0);
      const isPost = record.type === "post";
      const isPrivate = (isPost && record.private) || privateRefs.has(linkedRef(record) ?? "");
      if (isPrivate) privateRefs.add(ownRef(record) ?? "none");
      noteItem(result, {
        isThread: !isPost,
        isComment: isPost && record.parent !== undefined,
        isPrivate,
      });
    }

    const mentioned = fresh.flatMap(accountsIn);
    const ids = await findAccounts(mentioned);
    for (const name of mentioned.map(nameOf)) {
      if (!ids.has(name) && !seenAccounts.has(name) && seenAccounts.add(name)) result.accounts++;
    }

    const pairs = fresh.filter(is("follow")).map((record) => accountsIn(record).map(nameOf));
    const unseen = pairs.filter(
      (pair) => !seenFollows.has(pair.join(" ")) && seenFollows.add(pair.join(" ")),
    );
    const added =
      unseen.length - (await countFollows(unseen.map((pair) => pair.map((name) => ids.get(name)))));
    result.follows += added;
    result.unchanged += pairs.length - added;
  };
}

async function findAccounts(all: Named[]): Promise<Map<string, Id>> {
  const handles = all.flatMap(({ handle, stranger }) => (stranger ? [] : handle.toLowerCase()));
  const origins = all.flatMap(({ stranger }) => stranger?.origin ?? []);
  const known = await db()
    .select()
    .from(accounts)
    .where(or(isAnyOf(foldedHandle, handles, "text"), isAnyOf(accounts.origin, origins, "text")));
  return new Map(
    known.flatMap(({ id, handle, origin }) => [
      [handle.toLowerCase(), id] as const,
      [`@${origin}`, id] as const,
    ]),
  );
}

function countFollows(pairs: (Id | undefined)[][]): Promise<number> {
  const table = unnestRows(pairs, {
    one: ["bigint", (it) => it[0] ?? null],
    other: ["bigint", (it) => it[1] ?? null],
  });
  return db().$count(follows, sql`(follower_id, followee_id) in (select * from ${table})`);
}
