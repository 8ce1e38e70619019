import { describe, expect, test } from "vitest";
import { getAccount } from "@/lib/accounts/find-account";
import { importPath } from "@/lib/import/import-path";
import { actAs, anonymous } from "@/test/api";
import { outbox, STATUSES, toot } from "@/test/archives";
import { makeThread, times } from "@/test/content";
import { fileWith } from "@/test/inputs";
import { picture, upload, VIDEOS } from "@/test/media";
import { decideOn } from "@/test/moderation";
import { findFaults, runJobs, setUpSite } from "@/test/site";
import { exportSite } from "./export-site";

const READERS = ["root", "ada", "bo"];
const ARCHIVE = outbox([toot(1), toot(2, { inReplyTo: `${STATUSES}/1` }), toot(3, { to: [] })]);
/** Its owner is nobody here, and one of its posts gets taken down. */
const STRANGERS = outbox([toot(7), toot(8, { content: "Regretted" })]);
const first = {};

async function exported(handle) {
  let text = "";
  for await (const chunk of exportSite(handle && (await getAccount(handle)).id)) text += chunk;
  return text;
}

/** All that these readers can reach, with each id replaced by the order in which it first came up. */
async function crawl() {
  await runJobs();
  await runJobs();
  const seen = [];
  for (const handle of READERS) {
    const client = await actAs(handle);
    const queue = new Set([
      ..."/me /forums /latest /home /conversations /tags/tag/posts /search?q=words /me/bookmarks /me/mutes /me/blocks /reviews".split(
        " ",
      ),
      ..."/me/posts/unpublished /me/posts/private /rosters/staff /rosters/suspended /leaderboards/all".split(
        " ",
      ),
      ...READERS.flatMap((it) =>
        ["", "/posts", "/replies", "/followers", "/following"].map((list) => `/users/${it}${list}`),
      ),
    ]);
    for (const path of queue) {
      const { status, body } = await client.call("GET", path, { params: { limit: 200 } });
      // A review is opened anew, and says only that the post was held.
      seen.push([
        handle,
        path,
        status,
        path === "/reviews" ? body.items?.map(({ value }) => value.post) : body,
      ]);
      for (const { value } of (path !== "/reviews" && body.items) || []) {
        if (value?.slug)
          for (const list of ["threads", "pinned"]) queue.add(`/forums/${value.slug}/${list}`);
        if (value?.title) queue.add(`/threads/${value.id}/posts`);
        if (value?.members) queue.add(`/conversations/${value.id}/messages`);
        if (value?.parentId) queue.add(`/posts/${value.parentId}/comments?view=nested`);
        if (value?.counts?.likes) queue.add(`/posts/${value.id}/likes`);
        if (value?.editedAt)
          for (const query of ["", "?version=1"]) queue.add(`/posts/${value.id}/history${query}`);
      }
    }
  }
  const ids = new Map();
  const text = JSON.stringify(seen, (key, value) =>
    ["pin", "list", "next", "prev"].includes(key) ? Boolean(value) : value,
  )
    .replaceAll(/"~\d+"/g, '"~"')
    .replaceAll(/\b\d{16,19}\b/g, (id) => ids.get(id) ?? ids.set(id, `id${ids.size}`).get(id));
  return JSON.parse(text);
}

describe("a site with some of everything", () => {
  setUpSite({ redis: false });

  test("is exported, and importing that into the same site adds nothing", async () => {
    const root = await actAs("root", "admin");
    const [ada, bo, gone] = [await actAs("ada"), await actAs("bo"), await actAs("gone")];
    await root.send("PATCH", "/rules", { words: ["held"] });
    await ada.send("PATCH", "/me", { name: "Ada", bio: "*Counts*" });
    await ada.send("PUT", "/me/avatar", await picture().png().toBuffer());
    await root.ingest([
      { type: "account", handle: "cy", email: "cy@mail.example" },
      ...times(3, (n) => ({ type: "post", author: "bo", body: `Tied ${n}` })),
    ]);
    await root.send("PUT", "/users/cy/status", { status: "suspended", reason: "Rude" });
    await importPath(fileWith(ARCHIVE), { as: "ada" });
    await importPath(fileWith(STRANGERS));
    await runJobs();
    const regretted = (await root.walk("/latest", { order: "oldest" }))[3];
    await root.send("POST", `/posts/${regretted}/take-down`, { reason: "No" });

    const media = [
      { id: (await upload(ada)).id, alt: "A square" },
      { id: (await upload(ada, Buffer.concat([VIDEOS.mp4(), Buffer.alloc(9e5)]))).id },
    ];
    const post = await ada.post({
      body: "First words #tag",
      media,
      place: { latitude: 1.5, longitude: 2 },
    });
    await ada.send("PATCH", `/posts/${post}`, { body: "Better words #tag", media: media.slice(1) });
    const comment = await bo.post({ parentId: post, body: "Regretted" });
    await ada.post({ parentId: comment });
    await bo.remove(comment);
    await bo.remove(await bo.post({ body: "Regretted" }));
    await bo.post({ quoteId: post });
    for (const way of ["like", "bookmark", "share", "repost"])
      await bo.send("PUT", `/posts/${post}/${way}`);
    for (const fields of [{ draft: true }, { publishAt: "2999-01-01T00:00:00Z" }, { body: "held" }])
      await ada.post(fields);
    await decideOn(root, await bo.post({ body: "held" }), "No");

    const thread = await makeThread(root, 2, { forum: "general" });
    const moved = await bo.post({ threadId: thread.id, body: "Moved" });
    await ada.post({ parentId: moved });
    await root.send("POST", "/moves", {
      ids: [await ada.post({ threadId: thread.id })],
      newThread: { forum: "general", title: "Split" },
    });
    const orphaned = (
      await gone.send("POST", "/forums/general/threads", { title: "Orphaned", body: "Regretted" })
    ).thread.id;
    await root.send("POST", "/moves", { ids: [moved], threadId: orphaned });
    await root.send("PATCH", `/threads/${thread.id}`, { pinned: true, locked: true });

    for (const handles of [["bo"], ["bo", "gone"]]) {
      const { id } = (await ada.send("POST", "/conversations", { handles })).conversation;
      for (const who of [bo, ada, ...(handles[1] ? [gone] : [])])
        await who.send("POST", `/conversations/${id}/messages`, { body: "Between us" });
    }
    for (const tie of ["ada/follow", "opener/mute", "replier/block"])
      await bo.send("PUT", `/users/${tie}`);
    await gone.send("DELETE", "/me", { handle: "gone" });

    Object.assign(first, {
      answers: await crawl(),
      site: await exported(),
      ada: await exported("ada"),
    });
    expect(first.site).not.toContain("Regretted");
    expect(JSON.stringify(first.answers)).toMatch(/Between us.*First words/s);
    const again = await importPath(fileWith(first.site));
    expect(again).toMatchObject({
      accounts: 0,
      follows: 0,
      threads: 0,
      posts: 0,
      comments: 0,
      private: 0,
      skipped: 0,
    });
    expect(await exported()).toBe(first.site);
  });
});

describe("an empty site", () => {
  setUpSite({ redis: false });

  test("that imports it gives the same answers apart from ids, and the same records", async () => {
    await importPath(fileWith(first.site));
    expect(await crawl()).toEqual(first.answers);
    expect((await exported()).split("\n")).toEqual(first.site.split("\n"));
    expect(await importPath(fileWith(ARCHIVE), { as: "ada" })).toMatchObject({
      posts: 0,
      private: 0,
    });
    expect(await importPath(fileWith(STRANGERS))).toMatchObject({ accounts: 0, posts: 0 });
    expect((await (await actAs("ada")).get("/me/badges")).notifications).toBe(0);
    expect(await findFaults()).toEqual([]);
  });
});

describe("another empty site", () => {
  setUpSite({ redis: false });

  test("takes one account's export, which has nobody else's posts or address", async () => {
    expect(first.ada).not.toMatch(/Tied|Moved|mail\.example|"role"/);
    await importPath(fileWith(first.ada));
    const { account } = await anonymous.get("/users/ada");
    expect(account).toMatchObject({
      name: "Ada",
      bio: "*Counts*",
      counts: { posts: 3, replies: 3, followers: 1 },
    });
  });

  test("leaves out of an account's export the messages of someone who has blocked it", async () => {
    const [di, ed] = [await actAs("di"), await actAs("ed")];
    const { conversation } = await di.send("POST", "/conversations", { handles: ["ed", "ada"] });
    await ed.send("PUT", "/users/di/block");
    await ed.send("POST", `/conversations/${conversation.id}/messages`, { body: "Not for Di" });
    expect(await exported("ada")).toContain("Not for Di");
    expect(await exported("di")).not.toMatch(/Not for Di|"read":1/);
  });
});
