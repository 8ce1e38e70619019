import { beforeEach, expect, test } from "vitest";
import { actAs, anonymous } from "@/test/api";
import { idsOf } from "@/test/client";
import { addPosts, makeThread, times } from "@/test/content";
import { hoursAgo, newPerson } from "@/test/home";
import { findFaults, runJobs, setUpSite } from "@/test/site";

setUpSite();

let admin, reader, ada, bo;
beforeEach(async () => {
  [admin, reader, ada, bo] = [
    await actAs("admin", "admin"),
    ...(await Promise.all(times(3, newPerson))),
  ];
  for (const author of [ada, bo]) await reader.relate("PUT", "follow", author);
});

/** Newest first, `apart` hours between them. */
const postsOf = ({ handle }, count, { from = 0, apart = 0.01 } = {}) =>
  addPosts(
    admin,
    times(count, (index) => ({ author: handle, publishedAt: hoursAgo(from + index * apart) })),
  );
const errorOf = async (client, params) =>
  (await client.call("GET", "/home", { params })).body.error;

test("home has no page numbers, and holds only profile posts of its reader and their follows", async () => {
  const [own, followed] = [await reader.post({}), await ada.post({})];
  await ada.post({ parentId: own });
  await ada.post({ threadId: (await makeThread(admin, 0)).id });
  await (await newPerson()).post({});

  const page = await reader.get("/home");
  expect(page).toMatchObject({ total: null, page: null, pages: null, next: null, prev: null });
  expect(page.items.map(({ id, position }) => [id, position])).toEqual([
    [followed, null],
    [own, null],
  ]);
  expect((await errorOf(reader, { page: 1 })).message).toMatch(/^page: /);
  expect((await errorOf(anonymous)).code).toBe("unauthenticated");
  expect((await errorOf(ada, { pin: page.pin })).code).toBe("invalid_cursor");
});

test("it goes on past 800 posts and past the inbox, to the first post ever", async () => {
  const ids = await postsOf(ada, 1000, { apart: 0.1 });
  const first = await addPosts(admin, [{ author: bo.handle, publishedAt: "1999-01-01T00:00:00Z" }]);
  expect(await reader.walk("/home", { limit: 200 })).toEqual([...ids, ...first]);
});

test("it goes on past 100 posts in a row from a muted account, which are not offered either", async () => {
  const { pin } = await reader.get("/home");
  const [newest] = await postsOf(ada, 1);
  for (const from of [1, 50]) await postsOf(bo, 100, { from });
  const [oldest] = await postsOf(ada, 1, { from: 100 });
  await reader.relate("PUT", "mute", bo);
  await runJobs();

  expect(await reader.get("/home", { limit: 2 })).toMatchObject({
    items: [{ id: newest }, { id: oldest }],
    next: null,
  });
  expect(await reader.get("/home", { since: pin })).toMatchObject({
    total: 1,
    items: [{ id: newest }],
  });
});

test("500 posts that came while the reader was away are all offered", async () => {
  const { pin } = await reader.get("/home");
  const ids = await postsOf(ada, 500);
  await runJobs();
  const offer = await reader.get("/home", { since: pin });
  expect(offer.total).toBe(500);
  expect(await reader.walk("/home", { since: pin, limit: 200 })).toEqual(ids);
  expect((await reader.get("/home", { since: offer.pin })).total).toBe(0);
});

test("a busy account and one that posts once a year are merged, and neither is cut off", async () => {
  const [busy, yearly] = [
    await postsOf(ada, 90, { from: 30, apart: 1 }),
    await postsOf(bo, 5, { from: 25, apart: 8760 }),
  ];
  expect(await reader.walk("/home")).toEqual([yearly[0], ...busy, ...yearly.slice(1)]);
});

test("around and date start at that item, and prev leads back across the horizon", async () => {
  const ids = await postsOf(ada, 12, { from: 1, apart: 5 });
  await admin.remove(ids[10]);
  const get = (params) => reader.get("/home", { limit: 4, ...params });
  expect(await get({ around: ids[10] })).toMatchObject({ items: [{ id: ids[11] }], next: null });
  expect(idsOf(await get({ date: hoursAgo(33) }))).toEqual([...ids.slice(7, 10), ids[11]]);
  expect((await get({ around: ids[0] })).prev).toBeNull();

  const above = await get({ cursor: (await get({ around: ids[7] })).prev });
  const top = await get({ cursor: above.prev });
  expect([idsOf(above), idsOf(top), top.prev]).toEqual([ids.slice(3, 7), ids.slice(0, 3), null]);
  expect(idsOf(await get({ cursor: top.next }))).toEqual(idsOf(above));

  const path = `/dog-ears/${top.list}`;
  await reader.call("PUT", path, { body: { item: ids[11], furthest: ids[11] } });
  expect((await reader.get(path)).dogEar.item).toBe(ids[11]);
});

test("a follow brings in posts, the recent ones as arrivals, and an unfollow takes them out", async () => {
  const other = await newPerson();
  const ids = await postsOf(other, 2, { from: 1, apart: 100 });
  const { pin } = await reader.get("/home");
  await reader.relate("PUT", "follow", other);
  expect([await reader.walk("/home", { since: pin }), await reader.walk("/home")]).toEqual([
    [ids[0]],
    ids,
  ]);
  await reader.relate("DELETE", "follow", other);
  expect(await reader.walk("/home")).toEqual([]);
});

test("a post that several followed accounts repost is shown once, until the last takes it back", async () => {
  const stranger = await newPerson();
  const id = await stranger.post({});
  const repost = (person, method) => person.call(method, `/posts/${id}/repost`).then(runJobs);
  const reposters = async () =>
    (await reader.get("/home")).items.map(({ value }) => [value.author.id, value.original.id]);

  await Promise.all(times(3, () => ada.call("PUT", `/posts/${id}/repost`)));
  const { pin } = await reader.get("/home");
  await repost(bo, "PUT");
  expect(await reposters()).toEqual([[ada.id, id]]);
  expect((await reader.get("/home", { since: pin })).total).toBe(0);
  expect((await bo.get(`/posts/${id}`)).post).toMatchObject({
    own: ["reposts"],
    counts: { reposts: 2 },
  });

  await repost(ada, "DELETE");
  expect(await reposters()).toEqual([[bo.id, id]]);
  await reader.relate("PUT", "follow", stranger);
  expect(await reader.walk("/home")).toEqual([id]);

  await stranger.remove(id);
  expect(await reader.walk("/home")).toEqual([]);
  const [slot] = (await anonymous.get(`/users/${bo.handle}/posts`)).items;
  expect(slot.state).toBe("gone");
  for (const [method, path, status] of [
    ["PUT", "/like", 404],
    ["PUT", "/repost", 404],
    ["PATCH", "", 403],
  ]) {
    expect(
      (
        await bo.call(method, `/posts/${slot.id}${path}`, {
          body: path ? undefined : { body: "Text" },
        })
      ).status,
    ).toBe(status);
  }
  await runJobs();
  expect(await anonymous.walk(`/users/${bo.handle}/posts`)).toEqual([]);
  expect(await findFaults()).toEqual([]);
});

test("a quote shows its post for as long as the viewer may see it", async () => {
  const quoteId = await bo.post({ body: "Quoted" });
  const id = await ada.post({ quoteId });
  const quotedFor = async (client) => (await client.get(`/posts/${id}`)).post.quoted;
  await reader.relate("PUT", "mute", bo);
  expect([(await quotedFor(anonymous)).html, await quotedFor(reader)]).toEqual([
    "<p>Quoted</p>",
    null,
  ]);
  await bo.remove(quoteId);
  expect(await quotedFor(anonymous)).toBeNull();
  const { body } = await ada.call("POST", "/posts", { body: { body: "Again", quoteId } });
  expect(body.error.message).toMatch(/^quoteId: /);
});
