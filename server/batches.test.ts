// One bad item fails alone, no batch is too large, and no read waits for one.
import { sql } from "drizzle-orm";
import { beforeAll, describe, expect, test } from "vitest";
import { queueChanges } from "@/lib/content/counters/queue";
import { inboxList } from "@/lib/discovery/feeds/inbox";
import { searchList } from "@/lib/discovery/search/index-posts";
import { lockLists } from "@/lib/lists/lock-lists";
import { deliverEventsTo, emit } from "@/lib/platform/jobs/events";
import { ENTRIES_PER_BATCH } from "@/lib/platform/limits";
import { rows, transaction } from "@/lib/platform/postgres/database";
import { publishDuePosts } from "@/lib/publishing/publish-due-posts";
import { actAs, anonymous } from "@/test/api";
import { addPosts, times } from "@/test/content";
import { chineseText, distinctWords } from "@/test/costly-texts";
import { newPerson } from "@/test/home";
import { countLockWaits, failWrites, holdOpen } from "@/test/interference";
import { hasPostgres } from "@/test/programs";
import { findFaults, runJobs, setUpSite } from "@/test/site";

setUpSite({ redis: false });
let admin;
beforeAll(async () => (admin = await actAs("admin", "admin")));

const search = async (q) => (await anonymous.walk("/search", { q })).sort();
const postAll = (bodies) =>
  addPosts(
    admin,
    bodies.map((body) => ({ author: "writer", body })),
  );

/** Gives the names of the failed jobs, and runs them again. */
async function retryFailedJobs() {
  const { items } = await admin.get("/failed-jobs");
  for (const { id } of items) await admin.send("POST", `/failed-jobs/${id}/retry`);
  await runJobs();
  return items.map(({ value }) => value.name);
}

describe("one bad item fails alone", () => {
  test("a post whose words would pass the size of a search document is found by its start", async () => {
    const ids = await postAll(["marker", `marker ${distinctWords(50_000)}`, "marker"]);
    expect(await search("marker")).toContain(ids[2]);
    await runJobs();
    expect(await search("marker")).toEqual(ids);
  });

  test("a post that cannot be indexed fails no search and no other post, and the admin can retry it", async () => {
    const ids = await postAll(times(7, () => "indexed"));
    const mend = await failWrites("search_index", `new.post_id = ${ids[3]}`);
    expect((await anonymous.call("GET", "/search?q=indexed")).status).toBe(200);
    await runJobs();
    expect(await search("indexed")).toEqual(ids.toSpliced(3, 1));

    await mend();
    expect(await retryFailedJobs()).toEqual(["index_posts"]);
    expect(await search("indexed")).toEqual(ids);
  });

  test("an inbox that cannot be written keeps a post from no other follower", async () => {
    const [author, ...readers] = await Promise.all(times(5, newPerson));
    for (const reader of readers) {
      await reader.relate("PUT", "follow", author);
      await reader.get("/home");
    }
    const mend = await failWrites("entries", `new.list = '${inboxList(readers[1].id).id}'`);
    const id = await author.post({});
    await runJobs();
    const homes = () => Promise.all(readers.map((reader) => reader.walk("/home")));
    expect(await homes()).toEqual([[id], [], [id], [id]]);

    await mend();
    expect(await retryFailedJobs()).toEqual(["push_to_inboxes"]);
    expect(await homes()).toEqual([[id], [id], [id], [id]]);
  });

  test("an event that cannot be handed on stays, and holds up no other", async () => {
    await transaction(async () => {
      for (const id of ["1", "2", "3"]) await emit("post.moved", [id]);
    });
    const delivery = deliverEventsTo([], async (events) => {
      if (events.some(({ items }) => items.includes("2"))) throw new Error("A bad event");
    });
    await expect(delivery.run()).rejects.toThrow("A bad event");
    expect(await rows(sql`delete from events returning items`)).toEqual([{ items: ["2"] }]);
  });

  test("a count that overflows holds up no other", async () => {
    const [bad, good] = await postAll(["One", "Two"]);
    const view = (item, delta) => ({ item, counter: "views", delta });
    await transaction(() => queueChanges([view(bad, 2 ** 31 - 1), view(bad, 1), view(good, 5)]));
    await expect(runJobs()).rejects.toThrow();
    expect((await anonymous.get(`/posts/${good}`)).post.counts.views).toBe(5);
    expect(await rows(sql`delete from count_changes returning delta`)).toEqual([{ delta: 1 }]);
  });

  test("a scheduled post that cannot be published holds up no other", async () => {
    const author = await newPerson();
    const publishAt = new Date(Date.now() + 1000).toISOString();
    const ids = await addPosts(
      admin,
      times(3, () => ({ author: author.handle, publishedAt: publishAt })),
    );
    const mend = await failWrites("entries", `new.item = ${ids[0]}`);
    await expect.poll(() => Date.now() > Date.parse(publishAt) + 10).toBe(true);
    await expect(publishDuePosts.run()).rejects.toThrow();
    expect(await anonymous.walk(`/users/${author.handle}/posts`)).toEqual([ids[2], ids[1]]);
    await mend();
    await runJobs();
  });
});

describe("a batch is sized by its work", () => {
  test("long posts are indexed a few at a time", async () => {
    const ids = await postAll(times(6, (at) => chineseText(30_000, at)));
    await runJobs();
    const batches = sql`select count(*)::int from search_index where post_id >= ${ids[0]} group by added`;
    expect(await rows(batches)).toEqual(times(3, () => ({ count: 2 })));
  });

  test("an account's deep comments are deleted in steps of a bounded number of entries", async () => {
    const chain = times(201, (at) => ({
      author: "digger",
      ref: `floor${at}`,
      parent: at ? `floor${at - 1}` : undefined,
    }));
    const deep = times(40, () => ({ author: "leaver", parent: "floor200" }));
    const ids = await addPosts(admin, [...chain, ...deep]);
    await admin.send("DELETE", "/users/leaver");

    const steps = await rows(sql`
      select count(*)::int from entries where item >= ${ids[201]} and removed is not null group by xmin::text`);
    expect(steps.reduce((sum, { count }) => sum + count, 0)).toBe(40 * 202);
    expect(Math.max(...steps.map(({ count }) => count))).toBeLessThanOrEqual(ENTRIES_PER_BATCH);
    await runJobs();
    expect(await findFaults()).toEqual([]);
  });
});

describe.runIf(hasPostgres)("a read does not wait for a job's lock", () => {
  test("more searches than there are connections are answered while the index is locked", async () => {
    const [old] = await postAll(["patient"]);
    await runJobs();
    const [fresh] = await postAll(["patient"]);
    const commit = await holdOpen(() => lockLists([searchList]));
    expect(await Promise.all(times(15, () => search("patient")))).toEqual(times(15, () => [old]));
    expect(await countLockWaits()).toBe(0);
    await commit();
    expect(await search("patient")).toEqual([old, fresh]);
  });

  test("home is answered while its inbox is locked, and what it lacked then arrives", async () => {
    const reader = await newPerson();
    await reader.get("/home");
    const id = await reader.post({});
    const commit = await holdOpen(() => lockLists([inboxList(reader.id)]));
    const { pin, items } = await reader.get("/home");
    await commit();
    expect([items, await reader.walk("/home", { since: pin })]).toEqual([[], [id]]);
  });
});
