import { beforeAll, expect, test } from "vitest";
import { recordQueries } from "@/lib/platform/postgres/record-queries";
import { actAs, anonymous } from "@/test/api";
import { addLikes, makeThread, times } from "@/test/content";
import { upload } from "@/test/media";
import { runJobs, setUpSite, stopRememberedFromExpiring } from "@/test/site";

// Without Redis, whose fills would come and go between the readings.
setUpSite({ redis: false });

/** The long page is not the last, since finding that a search has no more takes a query. */
const [FEW, MANY, ITEMS] = [2, 20, 22];
let admin, member, lists;

/** Every item has all that an item can bring with it: an author, a like, a comment and a quote. */
beforeAll(async () => {
  admin = await actAs("admin", "admin");
  member = await actAs("reader");
  const handles = times(ITEMS, (index) => `author${index}`);
  const people = await Promise.all(handles.map((handle) => actAs(handle)));
  const threads = await Promise.all(times(ITEMS, () => makeThread(admin, 1, { forum: "talk" })));
  await Promise.all(times(ITEMS, () => admin.send("POST", "/invitations")));
  const quoteId = await member.post({});

  const media = [{ id: (await upload(member)).id }];
  for (const { id } of threads) await member.send("PUT", `/threads/${id}/watch`);
  for (const at of threads.keys()) await makeThread(admin, 0, { forum: `other${at}` });

  const [own, ids] = [[], []];
  for (const [at, person] of people.entries()) {
    await member.send("PUT", `/users/${handles[at]}/follow`);
    await person.send("PUT", "/users/reader/follow");
    own.push(await member.post({ body: "word #tag", quoteId, media }));
    ids.push(await person.post({ threadId: threads[0].id, quoteId }));
    await person.post({ parentId: await person.post({ parentId: quoteId }) });
    await member.send("PUT", `/posts/${ids[at]}/bookmark`);
  }
  const everyPost = [...own, ...ids];
  const commenter = await actAs("commenter");
  await Promise.all(everyPost.map((parentId) => commenter.post({ parentId })));
  for (const id of [quoteId, ...everyPost])
    await addLikes(admin, id, handles.slice(0, id === quoteId ? ITEMS : 1));
  await runJobs();

  // Each list, with the most queries that a page may take for a visitor and for a member.
  lists = [
    [`${threads[0].path}?order=newest`, 5, 6],
    ["/users/reader/posts", 6, 7],
    ["/users/reader/posts?order=hot", 6, 7],
    ["/users/reader/followers", 4, 6],
    ["/users/reader/following", 4, 6],
    [`/posts/${quoteId}/comments?view=flat`, 4, 5],
    [`/posts/${quoteId}/comments?view=two-level`, 8, 9],
    [`/posts/${quoteId}/comments?view=nested`, 6, 7],
    [`/posts/${quoteId}/likes`, 4, 7],
    ["/users/commenter/replies", 4, 6],
    ["/forums/talk/threads", 4, 5],
    ["/forums", 7, 8],
    ["/threads", 3, 4],
    ["/threads?order=hot", 3, 4],
    ["/users/opener/threads", 4, 5],
    ["/users/reader/media", 6, 7],
    ["/tags/tag/posts", 5, 6],
    ["/latest", 5, 6],
    ["/trending", 5, 6],
    ["/search?q=word", 7, 9],
  ];
});

async function countQueries(client, path, limit) {
  const { result, queries } = await recordQueries(() => client.get(path, { limit }));
  expect(result.items, path).toHaveLength(limit);
  // On Citus, the pin of a list and its parts takes one more query.
  return queries.filter(({ text }) => !text.includes("moved > given.version")).length;
}

test("no list needs more queries than its ceiling, or more for a long page than for a short one", async () => {
  stopRememberedFromExpiring();
  const readings = [
    ...lists.map(([path, ceiling]) => [anonymous, path, ceiling]),
    ...lists.map(([path, , ceiling]) => [member, path, ceiling]),
    [member, "/home", 9],
    [member, "/me/bookmarks", 6],
    [member, "/me/unread", 12],
    [admin, "/members", 4],
    [admin, "/invitations", 4],
  ];
  for (const [client, path, ceiling] of readings) {
    await countQueries(client, path, MANY);
    const few = await countQueries(client, path, FEW);
    expect(few).toBeGreaterThan(0);
    expect(few, path).toBeLessThanOrEqual(ceiling);
    expect(await countQueries(client, path, MANY), path).toBe(few);
  }
});
