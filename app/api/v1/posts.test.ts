import { beforeAll, describe, expect, test } from "vitest";
import { actAs, anonymous } from "@/test/api";
import { idsOf } from "@/test/client";
import { addPosts, makeThread, minute, times, uniqueName } from "@/test/content";
import { findFaults, runJobs, setUpSite } from "@/test/site";

setUpSite();

const { get, walk } = anonymous;
const statusOf = async (client, ...request) => (await client.call(...request)).status;
let admin, ada, bo;
beforeAll(async () => {
  [admin, ada, bo] = [await actAs("admin", "admin"), await actAs("Ada"), await actAs("bo")];
});

describe("a post", () => {
  test("is answered in the contract's shape, and is on its author's profile at once", async () => {
    const { status, body } = await ada.call("POST", "/posts", {
      body: { body: "Hello, **world**" },
    });
    expect(status).toBe(201);
    expect(body.post).toMatchObject({
      author: { id: expect.stringMatching(/^\d+$/), handle: "Ada", name: "Ada" },
      body: "Hello, **world**",
      html: "<p>Hello, <strong>world</strong></p>",
      publishedAt: expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/),
      editedAt: null,
      threadId: null,
      parentId: null,
      counts: { likes: 0, comments: 0, reposts: 0, bookmarks: 0, views: 0 },
    });
    expect(idsOf(await get("/users/aDA/posts"))).toEqual([body.post.id]);
    expect((await get("/users/ada")).account.counts).toEqual({
      posts: 1,
      replies: 0,
      threads: 0,
      media: 0,
      followers: 0,
      following: 0,
    });
  });

  test("keeps its place when it is edited, and an old pin shows the new text", async () => {
    const [id, newer] = [await bo.post({ body: "Before" }), await bo.post({})];
    const { pin } = await get("/users/bo/posts");
    const { body } = await bo.call("PATCH", `/posts/${id}`, { body: { body: "After" } });

    expect(body.post).toMatchObject({ body: "After", editedAt: expect.any(String) });
    const { items } = await get("/users/bo/posts", { pin });
    expect(items).toMatchObject([{ id: newer }, { id, value: { html: "<p>After</p>" } }]);
  });

  test("is not found once deleted, and cannot be edited or commented on", async () => {
    const id = await ada.post({});
    expect(await statusOf(ada, "DELETE", `/posts/${id}`)).toBe(204);
    expect(await statusOf(ada, "GET", `/posts/${id}`)).toBe(404);
    expect(await statusOf(ada, "PATCH", `/posts/${id}`, { body: { body: "x" } })).toBe(404);
    expect(await statusOf(ada, "POST", "/posts", { body: { body: "x", parentId: id } })).toBe(404);
  });

  test("is edited by its author alone, and deleted by its author or a moderator", async () => {
    const id = await ada.post({ body: "Mine" });
    const moderator = await actAs("mod", "moderator");
    const edit = ["PATCH", `/posts/${id}`, { body: { body: "Theirs" } }];

    for (const [client, status] of [
      [anonymous, 401],
      [bo, 403],
      [moderator, 403],
      [admin, 403],
    ]) {
      expect(await statusOf(client, ...edit)).toBe(status);
    }
    expect(await statusOf(anonymous, "DELETE", `/posts/${id}`)).toBe(401);
    expect(await statusOf(bo, "DELETE", `/posts/${id}`)).toBe(403);
    expect((await get(`/posts/${id}`)).post.body).toBe("Mine");
    expect(await statusOf(moderator, "DELETE", `/posts/${id}`)).toBe(204);
  });

  test("with a past publishAt is dated now", async () => {
    const before = new Date().toISOString();
    const { post } = await get(`/posts/${await ada.post({ publishAt: minute(0) })}`);
    expect(post.publishedAt >= before).toBe(true);
  });
});

describe("a scheduled post", () => {
  test("is in no list and is seen by its author alone", async () => {
    const handle = uniqueName("author");
    const author = await actAs(handle);
    const id = await author.post({ publishAt: "2999-01-01T00:00:00Z" });
    await runJobs();

    expect((await author.get(`/users/${handle}/posts`)).total).toBe(0);
    expect(await statusOf(author, "GET", `/posts/${id}`)).toBe(200);
    for (const path of [`/posts/${id}`, `/posts/${id}/comments`]) {
      expect(await statusOf(admin, "GET", path)).toBe(404);
    }
  });

  test("arrives once when its time comes, unless it was deleted first", async () => {
    const forum = uniqueName("forum");
    const publishedAt = new Date(Date.now() + 1500).toISOString();
    const thread = { type: "thread", forum, author: "Ada", title: "Soon", publishedAt };
    await admin.ingest([{ type: "forum", slug: forum }]);
    const { pin } = await get(`/forums/${forum}/threads`);
    const [kept, deleted] = await addPosts(admin, [thread, thread]);
    await ada.remove(deleted);

    const arrivals = async () =>
      runJobs().then(() => walk(`/forums/${forum}/threads`, { since: pin }));
    await expect.poll(arrivals).toEqual([kept]);
    expect((await get(`/posts/${kept}`)).post.publishedAt).toBe(publishedAt);
  });
});

describe("comments", () => {
  test("are listed flat below everything that they descend from", async () => {
    const thread = await makeThread(admin, 1);
    const post = thread.ids[1];
    const top = await bo.post({ parentId: post });
    const nested = await ada.post({ parentId: top });
    const deeper = await bo.post({ parentId: nested });
    const sibling = await ada.post({ parentId: post });

    expect(await walk(`/posts/${post}/comments`)).toEqual([top, nested, deeper, sibling]);
    expect(await walk(`/posts/${top}/comments`, { order: "newest" })).toEqual([deeper, nested]);
    expect((await get(`/posts/${nested}`)).post).toMatchObject({
      threadId: null,
      parentId: top,
      counts: { comments: 1 },
    });
    expect(await walk(thread.path)).toEqual(thread.ids);
    expect((await walk("/users/bo/replies")).slice(0, 2)).toEqual([deeper, top]);
  });

  test("stay when their parent is deleted", async () => {
    const post = await ada.post({});
    const parent = await ada.post({ parentId: post });
    const child = await bo.post({ parentId: parent });
    await ada.remove(parent);
    await ada.remove(post);
    expect(await walk(`/posts/${post}/comments`)).toEqual([child]);
  });

  test("come with their post, the first five of them", async () => {
    const post = await ada.post({});
    const comments = [];
    for (let n = 0; n < 7; n++) comments.push(await bo.post({ parentId: post }));
    await bo.remove(comments[0]);

    const [{ value }] = (await get("/users/ada/posts")).items;
    expect(value.counts.comments).toBe(6);
    expect(value.firstComments.map(({ id }) => id)).toEqual(comments.slice(1, 6));
  });
});

describe("a forum", () => {
  test("is made by an admin alone, once", async () => {
    const create = ["POST", "/forums", { body: { slug: "General", name: "General talk" } }];
    expect(await statusOf(ada, ...create)).toBe(403);
    expect((await admin.call(...create)).body.forum).toMatchObject({
      slug: "general",
      counts: { threads: 0 },
    });
    expect(await statusOf(admin, ...create)).toBe(409);
    expect((await get("/forums", { order: "newest" })).items[0].value.name).toBe("General talk");
  });

  test("lists a new thread at once", async () => {
    const { forum } = await makeThread(admin, 0);
    const { status, body } = await ada.call("POST", `/forums/${forum}/threads`, {
      body: { title: "Hi", body: "First" },
    });
    const { thread } = body;

    expect(status).toBe(201);
    expect(thread).toMatchObject({
      forum,
      title: "Hi",
      lastPostAt: thread.publishedAt,
      counts: { posts: 1 },
    });
    expect((await ada.get(`/forums/${forum}/threads`)).items[0].value).toEqual(thread);
    expect((await get("/users/ada/replies")).items[0].value).toMatchObject({
      threadId: thread.id,
      threadTitle: "Hi",
    });
  });

  test("orders threads by their last post: a backdated one does not bump, and a deleted one stops bumping", async () => {
    const older = await makeThread(admin, 0);
    const newer = await makeThread(admin, 0, { forum: older.forum, publishedAt: minute(10) });
    const order = () => runJobs().then(() => walk(`/forums/${older.forum}/threads`));

    await older.add([minute(5)]);
    expect(await order()).toEqual([newer.id, older.id]);
    const reply = await bo.post({ threadId: older.id });
    expect(await order()).toEqual([older.id, newer.id]);
    await bo.remove(reply);
    expect(await order()).toEqual([newer.id, older.id]);
    expect((await get(`/threads/${older.id}`)).thread.lastPostAt).toBe(minute(5));
  });

  test("keeps a thread that has lost its opening post, and drops one that has lost every post", async () => {
    const thread = await makeThread(admin, 1);
    const path = `/forums/${thread.forum}/threads`;
    await admin.remove(thread.id);
    await runJobs();
    const { pin, items } = await get(path);
    expect(items).toMatchObject([{ value: { counts: { posts: 1 } } }]);

    await admin.remove(thread.ids[1]);
    expect((await get(path, { pin })).items).toEqual([
      { id: thread.id, position: 1, state: "gone" },
    ]);
    await runJobs();
    expect((await get(path)).total).toBe(0);
    expect(await statusOf(ada, "GET", `/threads/${thread.id}`)).toBe(404);
    expect(
      await statusOf(ada, "POST", "/posts", { body: { body: "x", threadId: thread.id } }),
    ).toBe(404);
  });
});

describe("an Idempotency-Key", () => {
  const send = (client, key, body) =>
    client.call("POST", "/posts", { body, headers: { "idempotency-key": key } });

  test("makes one post of many sends, even at once", async () => {
    const thread = await makeThread(admin, 0);
    const answers = await Promise.all(
      times(20, () => send(ada, "once", { body: "x", threadId: thread.id })),
    );

    for (const { status, body } of answers)
      expect({ status, body }).toEqual({ status: 201, body: answers[0].body });
    expect((await get(thread.path)).total).toBe(2);
  });

  test("is refused with another body, and is each account's own", async () => {
    await send(ada, "mine", { body: "one" });
    expect((await send(ada, "mine", { body: "two" })).body.error.code).toBe("conflict");
    expect((await send(bo, "mine", { body: "two" })).status).toBe(201);
  });

  test("stays free if the request fails", async () => {
    expect((await send(ada, "retry", { body: "x", threadId: "1" })).status).toBe(404);
    expect((await send(ada, "retry", { body: "x" })).status).toBe(201);
  });
});

test("after all of this, the lists agree with the content", async () => {
  await runJobs();
  expect(await findFaults()).toEqual([]);
});
