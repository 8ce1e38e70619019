// Staff edits, bulk actions, merging, and the marked answer.
import { beforeAll, describe, expect, test } from "vitest";
import { MAX_POSTS_MERGED_AT_ONCE } from "@/lib/platform/limits";
import { commitPost } from "@/lib/publishing/commit-post";
import { prepareOwnPost } from "@/lib/publishing/writing";
import { actAs, anonymous } from "@/test/api";
import { makeThread, minute, uniqueName } from "@/test/content";
import { newPerson } from "@/test/home";
import { upload } from "@/test/media";
import { decideOn, reviewOf } from "@/test/moderation";
import { findFaults, runJobs, setUpSite } from "@/test/site";

setUpSite({ redis: false });

let admin, moderator;
beforeAll(async () => {
  [admin, moderator] = [await actAs("root", "admin"), await actAs("mod", "moderator")];
});

const statusOf = async (client, method, path, body) =>
  (await client.call(method, path, { body })).status;
const threadAt = async (id) => (await anonymous.get(`/threads/${id}`)).thread;
const merge = (id, into, by = moderator) => by.send("PUT", `/threads/${id}/merge`, { into });
const bulk = (items, body, by = moderator) => by.send("PATCH", `/bulk/${items}`, body);

async function toldTo(client) {
  await runJobs();
  return (await client.get("/me/notifications")).items.map(({ value }) => value);
}

describe("a staff edit", () => {
  const EDIT = { body: "Ring me", reason: "Removed a phone number" };

  test("shows everyone the reason, and what it removed only to staff and the author", async () => {
    const [author, thread] = [await newPerson(), await makeThread(admin, 0)];
    const media = [{ id: (await upload(author)).id }];
    const id = await author.post({ threadId: thread.id, body: "Ring me on 5550199", media });
    await author.send("PATCH", `/posts/${id}`, { body: "Do ring me on 5550199" });
    await author.post({ parentId: id });
    const quote = await author.post({ quoteId: id });
    await runJobs();
    expect(await anonymous.walk("/search", { q: "5550199" })).toEqual([id]);

    await moderator.send("PATCH", `/posts/${id}`, { ...EDIT, media: [], version: 2 });
    expect(await toldTo(author)).toMatchObject([
      { kind: "staff_edit", reason: EDIT.reason, path: `/p/${id}/history` },
    ]);
    const history = `/posts/${id}/history`;
    expect(await anonymous.get(history)).toMatchObject({
      post: { staffReason: EDIT.reason, media: [], author: { id: author.id } },
      version: { number: 3, staffReason: EDIT.reason, previous: null },
    });
    for (const path of [
      history,
      thread.path,
      `/posts/${id}`,
      `/posts/${id}/comments`,
      `/posts/${quote}`,
    ])
      expect(JSON.stringify(await anonymous.get(path)), path).not.toContain("5550199");
    for (const version of [1, 2])
      expect(await statusOf(anonymous, "GET", `${history}?version=${version}`)).toBe(404);
    expect(await anonymous.walk("/search", { q: "5550199" })).toEqual([]);
    for (const client of [author, admin])
      expect(JSON.stringify((await client.get(history)).version.changes)).toContain("5550199");
  });

  test("ends the author's waiting edit, and their next one is reviewed", async () => {
    const author = await newPerson();
    const id = await author.post({ body: "Ring me on 5550177" });
    await moderator.send("PATCH", `/posts/${id}`, EDIT);
    const again = () => author.send("PATCH", `/posts/${id}`, { body: "Ring me, please" });
    expect((await again()).post.editStatus).toBe("in_review");
    await moderator.send("PATCH", `/posts/${id}`, EDIT);
    expect(await reviewOf(moderator, id)).toBeUndefined();

    await again();
    await decideOn(moderator, id);
    const { post, version } = await anonymous.get(`/posts/${id}/history`);
    expect(post).not.toHaveProperty("staffReason");
    expect(
      (await anonymous.get(`/posts/${id}/history`, { version: version.previous })).version,
    ).toMatchObject({
      staffReason: EDIT.reason,
      previous: null,
    });
  });

  test("leaves a reported post's review open, under the same id", async () => {
    const id = await (await newPerson()).post({});
    await (await newPerson()).send("PUT", `/posts/${id}/report`, { reason: "Private" });
    const review = await reviewOf(moderator, id);
    await moderator.send("PATCH", `/posts/${id}`, EDIT);
    expect(await reviewOf(moderator, id)).toMatchObject({ id: review.id, post: { version: 2 } });
  });

  test("needs a moderator, a reason, the present version and the post's own files", async () => {
    const author = await newPerson();
    const path = `/posts/${await author.post({})}`;
    const media = [{ id: (await upload(moderator)).id }];
    for (const [client, body, status] of [
      [author, EDIT, 403],
      [moderator, { body: "Changed" }, 403],
      [moderator, { ...EDIT, reason: " " }, 400],
      [moderator, { ...EDIT, body: "" }, 400],
      [moderator, { ...EDIT, media }, 400],
      [moderator, { ...EDIT, version: 7 }, 409],
      [author, { body: "Changed", version: 1 }, 400],
    ])
      expect(await statusOf(client, "PATCH", path, body), JSON.stringify(body)).toBe(status);
  });
});

describe("a bulk action", () => {
  test("on posts changes those that it can, and names each failure", async () => {
    const { ids, path } = await makeThread(admin, 3);
    await moderator.send("POST", `/posts/${ids[2]}/take-down`);
    expect(
      await bulk("posts", {
        action: "take_down",
        ids: [ids[1], "1", ids[2], ids[3], ids[1]],
        reason: "Spam",
      }),
    ).toMatchObject({
      done: [ids[1], ids[3]],
      failed: [
        { id: "1", error: { code: "not_found" } },
        { id: ids[2], error: { code: "conflict", detail: "wrong_status" } },
      ],
    });
    expect(await anonymous.walk(path)).toEqual([ids[0]]);
    await bulk("posts", { action: "restore", ids: [ids[1], ids[3]] });
    expect(await anonymous.walk(path)).toEqual([ids[0], ids[1], ids[3]]);
  });

  test("fails for a draft exactly as for an id that never was", async () => {
    const { id: into, forum } = await makeThread(admin, 0);
    const draft = { title: "A", body: "B", draft: true };
    const { id } = (await (await newPerson()).send("POST", `/forums/${forum}/threads`, draft))
      .thread;
    for (const [items, request] of [
      ...["posts", "threads"].flatMap((items) =>
        ["take_down", "restore"].map((action) => [items, { action }]),
      ),
      ["threads", { action: "merge", into }],
    ]) {
      const { failed } = await bulk(items, { ...request, ids: [id, "1"] });
      expect(failed).toEqual([
        { ...failed[1], id },
        { id: "1", error: expect.anything() },
      ]);
    }
  });

  test("locks, pins and moves threads", async () => {
    const [one, two, elsewhere] = [
      await makeThread(admin, 0),
      await makeThread(admin, 0),
      await makeThread(admin, 0),
    ];
    const ids = [one.id, two.id];
    for (const request of [
      { action: "lock" },
      { action: "pin" },
      { action: "move", forum: elsewhere.forum },
    ])
      expect(await bulk("threads", { ...request, ids })).toEqual({ done: ids, failed: [] });
    for (const action of ["unlock", "unpin"]) await bulk("threads", { action, ids: [two.id] });
    expect(await threadAt(one.id)).toMatchObject({
      locked: true,
      pinned: true,
      forum: elsewhere.forum,
    });
    expect(await threadAt(two.id)).toMatchObject({
      locked: false,
      pinned: false,
      forum: elsewhere.forum,
    });
  });

  test("takes down a thread with its comments, and restores exactly those", async () => {
    const starter = await newPerson();
    const { id, ids, path, forum } = await makeThread(admin, 2, { opener: starter.handle });
    const comment = await starter.post({ parentId: ids[1] });
    await moderator.send("POST", `/posts/${ids[2]}/take-down`);
    await bulk("threads", { action: "take_down", ids: [id], reason: "A fight" });
    expect(await toldTo(starter)).toMatchObject([
      { kind: "take_down", reason: "A fight", post: { id } },
    ]);
    expect(await anonymous.walk(`/forums/${forum}/threads`)).toEqual([]);
    expect(await statusOf(anonymous, "GET", `/posts/${comment}`)).toBe(404);

    await bulk("threads", { action: "restore", ids: [id] });
    expect(await anonymous.walk(path)).toEqual([id, ids[1]]);
    expect(await statusOf(anonymous, "GET", `/posts/${comment}`)).toBe(200);
  });
});

describe("a merge", () => {
  test("puts the posts in order of date with their comments, carries the watchers, and leaves a way there", async () => {
    const [starter, watcher, bored] = [await newPerson(), await newPerson(), await newPerson()];
    const kept = await makeThread(admin, 2);
    const merged = await makeThread(admin, 0, { publishedAt: minute(0.5), opener: starter.handle });
    const [reply] = await merged.add([minute(1.5)]);
    const comment = await watcher.post({ parentId: merged.id });
    const draft = await watcher.post({ threadId: merged.id, draft: true });
    for (const who of [watcher, bored]) await who.send("PUT", `/threads/${merged.id}/watch`);
    await bored.send("DELETE", `/threads/${kept.id}/watch`);
    await moderator.send("PATCH", `/threads/${merged.id}`, { pinned: true });
    await runJobs();

    for (let round = 0; round < 2; round++)
      expect(await merge(merged.id, kept.id)).toMatchObject({
        isDone: true,
        thread: { counts: { posts: 5 } },
      });
    await runJobs();
    expect(await anonymous.walk(kept.path)).toEqual([
      kept.id,
      merged.id,
      kept.ids[1],
      reply,
      kept.ids[2],
    ]);
    expect(await anonymous.walk(`/posts/${merged.id}/comments`)).toEqual([comment]);
    expect((await watcher.get(`/posts/${draft}`)).post.threadId).toBe(kept.id);
    expect(await anonymous.walk(`/forums/${merged.forum}/threads`)).toEqual([]);
    for (const [who, watching] of [
      [starter, true],
      [watcher, true],
      [bored, false],
    ])
      expect(await who.get(`/threads/${kept.id}/watch`)).toEqual({ watching });
    expect((await anonymous.call("GET", `/threads/${merged.id}`)).body.error).toMatchObject({
      detail: "merged",
      message: expect.stringContaining(kept.id),
    });
  });

  test("undoes a split, any number of times", async () => {
    const { id, ids, path, forum } = await makeThread(admin, 4);
    for (let round = 0; round < 2; round++) {
      await moderator.send("POST", "/moves", {
        ids: [ids[1], ids[3]],
        newThread: { forum, title: "Aside" },
      });
      await runJobs();
      await bulk("threads", { action: "merge", ids: [ids[1]], into: id });
      expect(await anonymous.walk(path)).toEqual(ids);
    }
    expect(await statusOf(moderator, "PUT", `/threads/${id}/merge`, { into: id })).toBe(400);
  });

  test("of a big thread is left to a job, and meanwhile takes no reply and no other merge", async () => {
    const [kept, big, third] = [
      await makeThread(admin, 0),
      await makeThread(admin, MAX_POSTS_MERGED_AT_ONCE),
      await makeThread(admin, 0),
    ];
    expect((await merge(big.id, kept.id)).isDone).toBe(false);
    expect(
      await statusOf(await newPerson(), "POST", "/posts", { threadId: big.id, body: "Late" }),
    ).toBe(403);
    for (const [id, into] of [
      [kept.id, big.id],
      [kept.id, third.id],
      [third.id, big.id],
    ])
      expect(await statusOf(moderator, "PUT", `/threads/${id}/merge`, { into })).toBe(409);
    await runJobs();
    expect(await anonymous.walk(kept.path, { limit: 200 })).toEqual([kept.id, ...big.ids]);
  });

  test("refuses a reply that was prepared before it, with a clear error", async () => {
    const [kept, merged, author] = [
      await makeThread(admin, 0),
      await makeThread(admin, 0),
      await newPerson(),
    ];
    const { account } = await author.get("/me");
    const { post } = await prepareOwnPost(account, { body: "Late" }, { thread: merged });
    await merge(merged.id, kept.id);
    await expect(commitPost({ author: account, post })).rejects.toMatchObject({
      code: "not_found",
    });
  });

  test("into a closed forum hides the posts, and the old address tells an outsider nothing", async () => {
    const [forum, replier] = [uniqueName("closed"), uniqueName("replier")];
    await admin.send("POST", "/forums", { slug: forum, access: { read: ["staff"] } });
    const [kept, merged] = [
      await makeThread(admin, 0, { forum }),
      await makeThread(admin, 1, { replier }),
    ];
    await merge(merged.id, kept.id);
    expect((await anonymous.call("GET", `/threads/${merged.id}`)).body).toEqual(
      (await anonymous.call("GET", "/threads/1")).body,
    );
    await runJobs();
    expect(await anonymous.walk(`/users/${replier}/replies`)).toEqual([]);
    expect(await moderator.walk(`/users/${replier}/replies`)).toEqual([merged.ids[1]]);
  });
});

describe("the answer", () => {
  async function question() {
    const starter = await newPerson();
    const thread = await makeThread(admin, 2, { opener: starter.handle });
    const route = `/threads/${thread.id}/answer`;
    expect(await statusOf(starter, "PUT", route, { postId: thread.ids[1] })).toBe(409);
    await admin.send("PATCH", `/forums/${thread.forum}`, { marksAnswers: true });
    await starter.send("PUT", route, { postId: thread.ids[1] });
    return {
      ...thread,
      starter,
      route,
      answerId: async () => (await threadAt(thread.id)).answerId,
    };
  }

  test("is one reply of the thread, which its starter or a moderator marks and clears", async () => {
    const { id, ids, forum, starter, route, answerId } = await question();
    expect((await anonymous.get(`/forums/${forum}/threads`)).items[0].value.answerId).toBe(ids[1]);
    for (const postId of [
      id,
      await starter.post({ parentId: ids[1] }),
      (await makeThread(admin, 1)).ids[1],
    ])
      expect(await statusOf(starter, "PUT", route, { postId })).toBe(400);
    await starter.send("DELETE", route);
    expect(await answerId()).toBeNull();

    await moderator.send("PATCH", `/threads/${id}`, { locked: true });
    expect(await statusOf(starter, "PUT", route, { postId: ids[2] })).toBe(403);
    await moderator.send("PUT", route, { postId: ids[2] });
    expect(await answerId()).toBe(ids[2]);
    expect((await moderator.get("/audit-log")).items[0].value).toMatchObject({
      action: "mark_answer",
      postId: ids[2],
    });
  });

  test("does not count while it is removed or moved, or its forum has stopped marking answers", async () => {
    const { id, ids, forum, answerId } = await question();
    const marks = (marksAnswers) => admin.send("PATCH", `/forums/${forum}`, { marksAnswers });
    for (const [lose, regain] of [
      [
        () => moderator.send("POST", `/posts/${ids[1]}/take-down`),
        () => moderator.send("POST", `/posts/${ids[1]}/restore`),
      ],
      [
        () =>
          moderator.send("POST", "/moves", { ids: [ids[1]], newThread: { forum, title: "Aside" } }),
        () => merge(ids[1], id),
      ],
      [() => marks(false), () => marks(true)],
    ]) {
      await lose();
      expect(await answerId()).toBeNull();
      await regain();
      expect(await answerId()).toBe(ids[1]);
    }
  });
});

test("a forum's own moderator has these tools and its reports, in that forum only", async () => {
  const [local, reporter] = [await newPerson(), await newPerson()];
  const [own, other] = [await makeThread(admin, 1), await makeThread(admin, 1)];
  const second = await makeThread(admin, 0, { forum: own.forum });
  await admin.send("PUT", `/forums/${own.forum}/moderators/${local.handle}`);
  for (const { ids } of [own, other])
    await reporter.send("PUT", `/posts/${ids[1]}/report`, { reason: "Rude" });
  expect(await toldTo(local)).toMatchObject([{ kind: "report", postId: own.ids[1] }]);

  const edit = { body: "Tidied", reason: "Rude" };
  expect(await statusOf(local, "PATCH", `/posts/${own.ids[1]}`, edit)).toBe(200);
  expect(await statusOf(local, "PATCH", `/posts/${other.ids[1]}`, edit)).toBe(403);
  for (const [id, into] of [
    [own.id, other.id],
    [other.id, own.id],
  ])
    expect(await statusOf(local, "PUT", `/threads/${id}/merge`, { into })).toBe(403);
  await merge(second.id, own.id, local);
  for (const [items, action] of [
    ["threads", "lock"],
    ["threads", "take_down"],
    ["threads", "restore"],
    ["posts", "take_down"],
  ]) {
    expect(await bulk(items, { action, ids: [own.id, other.id] }, local)).toMatchObject({
      done: [own.id],
      failed: [{ id: other.id, error: { code: "forbidden" } }],
    });
  }
});

test("after all of this, the lists agree with the content", async () => {
  await runJobs();
  expect(await findFaults()).toEqual([]);
});
