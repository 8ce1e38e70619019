import { text } from "node:stream/consumers";
import { sql } from "drizzle-orm";
import { beforeAll, describe, expect, test } from "vitest";
import { changeStanding } from "@/lib/accounts/standing";
import { sweepMedia } from "@/lib/content/media/sweep";
import { isPurged } from "@/lib/moderation/purge/purge";
import { db, rows, transaction } from "@/lib/platform/postgres/database";
import { createPost } from "@/lib/publishing/create-post";
import { publishDuePosts } from "@/lib/publishing/publish-due-posts";
import { exportSite } from "@/lib/transfer/export/export-site";
import { actAs, anonymous } from "@/test/api";
import { addPosts, makeThread, times, uniqueName } from "@/test/content";
import { newPerson } from "@/test/home";
import { picture } from "@/test/media";
import { reviewOf } from "@/test/moderation";
import { findFaults, runJobs, setUpSite } from "@/test/site";
import { routes } from "./routes";

setUpSite({ redis: false });

let admin, moderator;
beforeAll(async () => {
  [admin, moderator] = [await actAs("root", "admin"), await actAs("mod", "moderator")];
});

const lastDeeds = async (limit) =>
  (await moderator.get("/audit-log", { limit })).items.map(({ value }) => value).reverse();
const refusalOf = async (client, method, path, body) =>
  (await client.call(method, path, { body })).body?.error;

function* operations(wanted) {
  for (const [route, module] of Object.entries(routes)) {
    for (const [method, { doc }] of Object.entries(module)) {
      if (wanted(doc.access, method)) yield [method, route.replaceAll(/\{\w+\}/g, "1")];
    }
  }
}

describe("an account", () => {
  test("that is suspended reads and cannot write anywhere, until that is lifted", async () => {
    const member = await newPerson();
    const scheduled = await member.post({ publishAt: "2999-01-01T00:00:00Z" });
    const path = `/users/${member.handle}/status`;
    for (const reason of ["A typo", "Rude", "Rude"])
      await moderator.send("PUT", path, { status: "suspended", reason });

    for (const request of operations((access, method) => access === "member" && method !== "GET")) {
      expect((await refusalOf(member, ...request)).detail, request.join(" ")).toBe("suspended");
    }
    expect((await member.get("/me")).account).toMatchObject({
      status: "suspended",
      suspendedFor: "Rude",
    });
    expect((await member.get(`/posts/${scheduled}`)).post.status).toBe("draft");
    expect(await moderator.walk("/rosters/suspended")).toEqual([member.id]);
    expect((await anonymous.get(`/users/${member.handle}`)).account).not.toHaveProperty("status");

    await moderator.send("PUT", path, { status: "active" });
    await member.post({});
    expect(await lastDeeds(2)).toMatchObject([
      {
        action: "suspend",
        actor: { handle: "mod" },
        account: { id: member.id },
        details: { reason: "Rude" },
      },
      { action: "unsuspend" },
    ]);
    expect(
      (await refusalOf(moderator, "PUT", "/users/root/status", { status: "suspended" })).detail,
    ).toBe("staff");
  });

  test("of a spammer loses all its posts in one action, which can be undone", async () => {
    const [spammer, thread] = [await newPerson(), await makeThread(admin, 1)];
    const { handle: author } = spammer;
    const posts = await addPosts(
      admin,
      times(1005, () => ({ author })),
    );
    const [reply] = await addPosts(admin, [
      { author, thread: thread.ref },
      { author, parent: thread.ref },
    ]);
    await spammer.send("PUT", `/posts/${thread.id}/repost`);
    await moderator.send("PUT", `/posts/${posts[0]}/report`, { reason: "Spam" });
    await moderator.remove(posts[1]);
    await spammer.remove(posts[2]);
    const counts = async () => (await anonymous.get(`/users/${author}`)).account.counts;
    const [before, { pin }] = [await counts(), await anonymous.get(thread.path)];

    await moderator.send("PUT", `/users/${author}/purge`, { reason: "Spam" });
    expect(await counts()).toMatchObject({ posts: 0, replies: 0 });
    expect((await anonymous.get(thread.path, { pin })).items[2]).toEqual({
      id: reply,
      position: 3,
      state: "gone",
    });
    expect(await reviewOf(moderator, posts[0])).toBeUndefined();
    expect((await refusalOf(spammer, "POST", "/posts", { body: "More" })).detail).toBe("suspended");

    await moderator.send("DELETE", `/users/${author}/purge`);
    expect(await counts()).toEqual(before);
    expect(await spammer.walk("/me/posts/removed")).toEqual([posts[2], posts[1]]);
  });

  test("of a spammer also loses its titles, profile, messages, likes, follows, notifications and points, until that is undone", async () => {
    const [spammer, member, { forum }] = [
      await newPerson(),
      await newPerson(),
      await makeThread(admin, 0),
    ];
    const { handle } = spammer;
    await spammer.send("PATCH", "/me", {
      name: "Pills",
      bio: "Pills",
      links: ["https://pills.example"],
    });
    await spammer.send("PUT", "/me/avatar", await picture().png().toBuffer());
    const { thread } = await spammer.send("POST", `/forums/${forum}/threads`, {
      title: "Pills",
      body: `@${member.handle}`,
    });
    const reply = await member.post({ threadId: thread.id });
    await member.send("PUT", `/posts/${thread.id}/like`);
    await spammer.send("PUT", `/posts/${reply}/like`);
    await spammer.relate("PUT", "follow", member);
    const guarded = await newPerson();
    await guarded.send("PATCH", "/me", { approvesFollowers: true });
    await spammer.relate("PUT", "follow", guarded);
    const { conversation } = await spammer.send("POST", "/conversations", {
      handles: [member.handle],
    });
    await spammer.send("POST", `/conversations/${conversation.id}/messages`, { body: "Pills" });

    async function traces() {
      await runJobs();
      const { name, bio, links, avatar } = (await member.get(`/users/${handle}`)).account;
      const { notifications, conversations } = await member.get("/me/badges");
      const { leaders } = await member.get("/leaderboards/all");
      return {
        looks: [name, bio, links, avatar],
        title: (await member.get(`/threads/${thread.id}`)).thread.title,
        found: await member.walk("/search", { q: "pills" }),
        texts: (await member.get(`/conversations/${conversation.id}/messages`)).items.map(
          ({ state }) => state,
        ),
        lists: await Promise.all(
          [
            "/conversations",
            "/me/notifications",
            `/posts/${reply}/likes`,
            `/users/${member.handle}/followers`,
          ].map((path) => member.walk(path)),
        ),
        requests: await guarded.walk("/me/follow-requests"),
        counts: [
          notifications,
          conversations,
          (await member.get(`/posts/${reply}`)).post.counts.likes,
        ],
        points: leaders.flatMap(({ account, points }) =>
          [spammer.id, member.id].includes(account.id) ? points : [],
        ),
      };
    }
    const before = await traces();
    expect(before).toMatchObject({
      title: "Pills",
      found: [thread.id],
      requests: [spammer.id],
      counts: [3, 1, 1],
      points: [1, 1],
    });

    const nothing = {
      looks: [handle, "", [], null],
      title: "—",
      found: [],
      texts: ["gone"],
      lists: [[], [], [], []],
      requests: [],
      counts: [0, 0, 0],
      points: [],
    };
    for (let round = 0; round < 2; round++) await moderator.send("PUT", `/users/${handle}/purge`);
    expect(await traces()).toEqual(nothing);
    expect(await text(exportSite())).not.toMatch(/pills/i);
    expect(await findFaults()).toEqual([]);
    await db().execute(
      sql`update uploads set created_at = '2020-01-01' where owner_id = ${spammer.id}`,
    );
    await sweepMedia.run();
    expect(await rows(sql`select from uploads where owner_id = ${spammer.id}`)).toHaveLength(1);

    await moderator.send("PUT", `/users/${handle}/status`, { status: "active" });
    expect([await traces(), await isPurged(spammer.id)]).toEqual([nothing, true]);
    await moderator.send("DELETE", `/users/${handle}/purge`);
    expect([await traces(), await isPurged(spammer.id)]).toEqual([before, false]);

    await moderator.send("PUT", `/users/${handle}/purge`);
    await admin.send("DELETE", `/users/${handle}`);
    const kept = sql`select account_id from purges union all select account_id from purged_items`;
    expect(await rows(sql`select from (${kept}) as kept where account_id = ${spammer.id}`)).toEqual(
      [],
    );
  });

  test("keeps what it has changed since its suspension was lifted, when its purge is undone", async () => {
    const member = await newPerson();
    await member.send("PATCH", "/me", { name: "Old", bio: "Old" });
    await moderator.send("PUT", `/users/${member.handle}/purge`);
    await moderator.send("PUT", `/users/${member.handle}/status`, { status: "active" });
    await member.send("PATCH", "/me", { name: "New" });
    await moderator.send("DELETE", `/users/${member.handle}/purge`);
    expect((await member.get(`/users/${member.handle}`)).account).toMatchObject({
      name: "New",
      bio: "Old",
    });
  });

  test("that waits to be approved can be deleted by its owner", async () => {
    const member = await newPerson();
    await transaction(() => changeStanding([member.id], { status: "pending" }));
    await member.send("DELETE", "/me", { handle: member.handle });
    expect((await anonymous.call("GET", `/users/${member.handle}`)).status).toBe(404);
  });

  test("that is purged while it writes has nothing left, even from a request that was let in before", async () => {
    const spammer = await newPerson();
    const { account } = await spammer.get("/me");
    async function spam() {
      while ((await spammer.call("POST", "/posts", { body: { body: "Spam" } })).status === 201);
    }
    const spamming = Promise.all(times(4, spam));
    await spammer.post({});
    await moderator.send("PUT", `/users/${spammer.handle}/purge`);
    await spamming;
    await expect(createPost(account, { body: "Late" })).rejects.toMatchObject({
      detail: "suspended",
    });
    expect(await anonymous.walk(`/users/${spammer.handle}/posts`)).toEqual([]);
  });

  test("that is suspended has nothing approved, and undoing its purge brings back no removed thread", async () => {
    const [member, thread] = [await newPerson(), await makeThread(admin, 0)];
    await member.post({ threadId: thread.id });
    await admin.send("PATCH", "/rules", { words: ["held"] });
    const review = await reviewOf(moderator, await member.post({ body: "held" }));
    await moderator.send("PUT", `/users/${member.handle}/status`, { status: "suspended" });
    expect(
      (await refusalOf(moderator, "PUT", `/reviews/${review.id}/decision`, { outcome: "approved" }))
        .detail,
    ).toBe("author_inactive");

    await moderator.send("PUT", `/users/${member.handle}/purge`);
    await moderator.remove(thread.id);
    await moderator.send("DELETE", `/users/${member.handle}/purge`);
    expect((await anonymous.call("GET", `/threads/${thread.id}`)).status).toBe(404);
  });

  test("can have its profile cleared", async () => {
    const member = await newPerson();
    await member.send("PATCH", "/me", { name: "Buy now", bio: "Cheap" });
    await moderator.send("DELETE", `/users/${member.handle}/profile`);
    expect((await anonymous.get(`/users/${member.handle}`)).account).toMatchObject({
      name: member.handle,
      bio: "",
    });
  });

  test("gets its role from an admin, and one admin always remains", async () => {
    const [one, other] = [await newPerson(), await newPerson()];
    for (const { handle } of [one, other])
      await admin.send("PUT", `/users/${handle}/role`, { role: "admin" });
    expect(
      (await refusalOf(one, "PUT", `/users/${one.handle}/role`, { role: "member" })).detail,
    ).toBe("own_role");

    const demote = (by, { handle }) =>
      by.call("PUT", `/users/${handle}/role`, { body: { role: "member" } });
    const answers = await Promise.all([demote(one, other), demote(other, one)]);
    expect(answers.map(({ status }) => status).sort()).toEqual([204, 403]);
    expect(await moderator.walk("/rosters/staff")).toHaveLength(3);
  });
});

describe("a thread", () => {
  const change = (thread, body) => moderator.send("PATCH", `/threads/${thread.id}`, body);
  const search = (params) => anonymous.walk("/search", params);

  test("that is locked takes replies and comments from staff alone", async () => {
    const [member, thread] = [await newPerson(), await makeThread(admin, 1)];
    const comment = await member.post({ parentId: thread.ids[1] });
    const draft = await member.post({ threadId: thread.id, draft: true });
    expect((await change(thread, { locked: true })).thread.locked).toBe(true);

    for (const to of [{ threadId: thread.id }, { parentId: thread.id }, { parentId: comment }]) {
      expect((await refusalOf(member, "POST", "/posts", { body: "x", ...to })).detail).toBe(
        "locked",
      );
      await moderator.post(to);
    }
    expect((await refusalOf(member, "POST", `/posts/${draft}/submit`)).detail).toBe("locked");
    await change(thread, { locked: false });
    expect((await member.send("POST", `/posts/${draft}/submit`)).post.status).toBe("published");
  });

  test("that is locked or gone takes no scheduled reply, and a locked one no edit", async () => {
    const member = await newPerson();
    const threads = [
      await makeThread(admin, 0),
      await makeThread(admin, 0),
      await makeThread(admin, 0),
    ];
    const [locked, gone] = threads;
    const earlier = await member.post({ threadId: locked.id });
    const ids = [];
    for (const { id } of threads)
      ids.push(await member.post({ threadId: id, publishAt: "2999-01-01T00:00:00Z" }));
    await change(locked, { locked: true });
    await moderator.remove(gone.id);
    expect((await refusalOf(member, "PATCH", `/posts/${earlier}`, { body: "x" })).detail).toBe(
      "locked",
    );

    await db().execute(
      sql`update posts set published_at = now() - interval '1 second' where status = 'scheduled'`,
    );
    await findFaults({ repair: true });
    await Promise.all([publishDuePosts.run(), publishDuePosts.run()]);
    const posts = await Promise.all(ids.map((id) => member.get(`/posts/${id}`)));
    expect(posts.map(({ post }) => post.status)).toEqual(["draft", "draft", "published"]);
  });

  test("is pinned, retitled and moved, while a reader of its old forum holds still", async () => {
    const [thread, elsewhere] = [await makeThread(admin, 1), await makeThread(admin, 0)];
    await runJobs();
    const path = `/forums/${thread.forum}/threads`;
    const { pin } = await anonymous.get(path);
    const title = uniqueName("title");
    for (let round = 0; round < 2; round++)
      await change(thread, { pinned: true, title, forum: elsewhere.forum });
    await runJobs();

    for (const order of ["active", "newest", "hot"]) {
      expect(await anonymous.walk(path, { order })).toEqual([]);
      expect(await anonymous.walk(`/forums/${elsewhere.forum}/threads`, { order })).toContain(
        thread.id,
      );
    }
    expect(await anonymous.walk(path, { pin })).toEqual([thread.id]);
    expect(await anonymous.walk(`/forums/${elsewhere.forum}/pinned`)).toEqual([thread.id]);
    expect([await search({ q: title }), await search({ q: thread.ref })]).toEqual([
      [thread.id],
      [],
    ]);
    expect(await lastDeeds(3)).toMatchObject([
      { action: "retitle", details: { to: title } },
      { action: "move_thread", details: { from: thread.forum, to: elsewhere.forum } },
      { action: "pin", postId: thread.id, threadId: thread.id, titles: { [thread.id]: title } },
    ]);
  });

  test("gives replies to another, where they arrive once in their true order, with their comments", async () => {
    const [from, to] = [await makeThread(admin, 3), await makeThread(admin, 0)];
    const [late] = await to.add([undefined]);
    const comment = await moderator.post({ parentId: from.ids[1], body: "aside" });
    await runJobs();
    const pins = [(await anonymous.get(from.path)).pin, (await anonymous.get(to.path)).pin];
    const ids = [from.ids[3], from.ids[1]];

    for (let round = 0; round < 2; round++)
      await moderator.send("POST", "/moves", { ids, threadId: to.id });
    await runJobs();
    expect(Object.keys((await lastDeeds(1))[0].titles).sort()).toEqual([from.id, to.id]);
    expect(await anonymous.walk(from.path)).toEqual([from.id, from.ids[2]]);
    expect(await anonymous.walk(to.path)).toEqual([to.id, from.ids[1], from.ids[3], late]);
    expect(await anonymous.walk(from.path, { pin: pins[0] })).toEqual(from.ids);
    expect(await anonymous.walk(to.path, { since: pins[1] })).toEqual([from.ids[1], from.ids[3]]);
    expect([
      await search({ q: "aside", thread: to.id }),
      await search({ q: "aside", thread: from.id }),
    ]).toEqual([[comment], []]);
  });

  test("is split, and the earliest of the replies opens the new one", async () => {
    const from = await makeThread(admin, 3);
    const newThread = { forum: from.forum, title: "Aside" };
    expect(
      (await refusalOf(moderator, "POST", "/moves", { ids: from.ids, newThread })).message,
    ).toContain("is not a reply");
    const { thread } = await moderator.send("POST", "/moves", {
      ids: [from.ids[3], from.ids[2]],
      newThread,
    });
    expect(thread).toMatchObject({ id: from.ids[2], title: "Aside", counts: { posts: 2 } });
    await runJobs();
    expect(await anonymous.walk(`/forums/${from.forum}/threads`)).toEqual([thread.id, from.id]);
  });
});

describe("the site", () => {
  test("takes sign-ups by approval, or none", async () => {
    const signUp = (handle) =>
      anonymous.call("POST", "/auth/sign-up", { body: { handle, password: "long enough" } });
    await admin.send("PATCH", "/site", { signUp: "closed" });
    expect((await signUp("shut_out")).body.error.detail).toBe("sign_up_closed");

    await admin.send("PATCH", "/site", { signUp: "approval" });
    const { account } = (await signUp("hopeful")).body;
    const hopeful = await actAs("hopeful");
    expect((await refusalOf(hopeful, "POST", "/posts", { body: "Hello" })).detail).toBe("pending");
    expect(await moderator.walk("/rosters/pending")).toEqual([account.id]);
    await moderator.send("PUT", "/users/hopeful/status", { status: "active" });
    await hopeful.post({});
    expect(await moderator.walk("/rosters/pending")).toEqual([]);
  });

  test("is named, and its forums are, and the log says what changed", async () => {
    const { forum: slug } = await makeThread(admin, 0);
    await admin.send("PATCH", "/site", { name: "茶馆", remoteImages: false });
    await admin.send("PATCH", `/forums/${slug}`, { name: "Tea" });
    expect((await anonymous.get("/site")).site).toMatchObject({
      name: "茶馆",
      signUp: "approval",
      remoteImages: false,
    });
    expect((await anonymous.get(`/forums/${slug}`)).forum.name).toBe("Tea");
    expect((await lastDeeds(2)).map(({ details }) => details)).toEqual([
      { name: "茶馆" },
      { forum: slug, name: "Tea" },
    ]);
  });

  test("shows other sites' images as links, unless the admin allows them", async () => {
    const id = await moderator.post({
      body: '![a "b" <c>](https://a.example/i.png?x="y") ![d](/api/v1/me)',
    });
    const html = async () => (await anonymous.get(`/posts/${id}`)).post.html;
    expect(await html()).not.toContain("<img");
    await admin.send("PATCH", "/site", { remoteImages: true });
    expect((await html()).match(/<img[^>]*>/g)).toEqual([
      '<img src="https://a.example/i.png?x=%22y%22" alt="a &quot;b&quot; &lt;c&gt;" loading="lazy" referrerpolicy="no-referrer">',
    ]);
  });
});

test("after all of this, the lists agree with the content", async () => {
  await runJobs();
  expect(await findFaults()).toEqual([]);
});
