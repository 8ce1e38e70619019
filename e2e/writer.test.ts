// The writer's fixtures, on a site that limits rates and has closed its sign-up.
import { expect, inject, onTestFinished, test, vi } from "vitest";
import { fetchPatiently } from "@/lib/platform/requests/fetch-patiently";
import { createClient } from "@/test/client";
import { makeThread, minute } from "@/test/content";
import { runDogear, startDogear, tokenFor } from "@/test/dogear";
import { createStores } from "@/test/stores";
import { createWriter } from "./kit/writer";

const PASSWORD = "the member's password";

async function startSite() {
  const stores = await createStores(inject("postgresUrl"), { redis: false });
  onTestFinished(stores.remove);
  const settings = { ...stores.settings, DOGEAR_RATE_LIMIT: undefined };
  const { url, stop } = await startDogear([], settings);
  onTestFinished(stop);
  const token = await tokenFor(settings, "root", "--role", "admin");
  return { url, settings, admin: createClient(url, token, fetchPatiently) };
}

/** Answers the first write to each of these routes with a 429. Gives the routes that were refused. */
function refuseOnce(routes) {
  const [refused, send] = [[], fetch];
  const spy = vi.spyOn(globalThis, "fetch").mockImplementation(async (request, options) => {
    const route = request.method !== "GET" && routes.find((it) => request.url.endsWith(it));
    if (!route || refused.includes(route)) return send(request, options);
    refused.push(route);
    return new Response(null, { status: 429, headers: { "retry-after": "1" } });
  });
  onTestFinished(() => spy.mockRestore());
  return refused;
}

/** A site keeps an empty row for each deleted post, message and conversation. Nobody can read it. */
const isErased = ({ author, deleted, body, members }) =>
  members?.length === 0 || (author === "~" && deleted && body === "");

async function exportOf(settings) {
  const { status, stdout, stderr } = await runDogear(["export"], settings);
  expect(status, stderr).toBe(0);
  const lines = stdout.trim().split("\n");
  return lines.map((line) => JSON.parse(line)).filter((record) => !isErased(record));
}

test("every fixture lists its ids, can be disturbed, and leaves nothing behind", async () => {
  const { url, settings, admin } = await startSite();
  await makeThread(admin, 3);
  const writer = createWriter(admin, url);
  const before = await exportOf(settings);

  const member = writer.newHandle();
  await createClient(url).send("POST", "/auth/sign-up", { handle: member, password: PASSWORD });
  const asMember = createClient(url, await tokenFor(settings, member));
  await admin.send("PATCH", "/site", { signUp: "closed" });
  const routes = ["/auth/claim", "/auth/sign-in", "/follow", "/messages"];
  const refused = refuseOnce(routes);

  async function expectListed({ path, q }, ids, order) {
    expect(await asMember.walk(path, { q, order }), path).toEqual(ids);
  }

  for (const kind of ["profile", "tag", "search", "forum", "followers"]) {
    const list = await writer[kind](2);
    const [latest, between] = await list.add([undefined, list.justAfter(list.ids[1])]);
    await expectListed(list, [latest, list.ids[0], between, list.ids[1]]);
  }

  const forum = await writer.forum(2);
  await forum.bump(forum.ids[1]);
  await expectListed(forum, forum.ids.toReversed());

  const hot = await writer.hot(2);
  await hot.like(hot.ids[1]);
  const [hotter] = await hot.add([minute(3)]);
  await expectListed(hot, [hot.ids[1], hotter, hot.ids[0]], "hot");

  const followers = await writer.followers(2);
  await followers.unfollow(followers.ids[1]);
  await expectListed(followers, [followers.ids[0]]);
  await followers.follow(followers.ids[1]);
  await expectListed(followers, followers.ids.toReversed());

  const comments = await writer.comments(2);
  const [answer] = await comments.answer(comments.ids[0], [minute(1.5)]);
  await expectListed(comments, [comments.ids[0], answer, comments.ids[1]]);
  expect(await admin.walk(`/posts/${comments.ids[0]}/comments`)).toEqual([answer]);

  const thread = await writer.movedReplies(2);
  await thread.moveOut([thread.ids[1]]);
  const [movedIn] = await thread.moveIn(await thread.other.add([thread.justAfter(thread.id)]));
  await expectListed(thread, [thread.id, movedIn, thread.ids[2]]);
  await expectListed(thread.other, [thread.other.id, thread.ids[1]]);

  const home = await writer.home(member, 6, PASSWORD);
  await expectListed(home, home.ids);
  const [posted] = await home.add([undefined]);
  await expectListed(home, [posted, ...home.ids]);
  await home.unfollow(home.authors[0]);
  await home.unfollow(home.authors[2]);
  await expectListed(home, home.idsBy(home.authors[1]));

  const conversation = await writer.messages(member, 10);
  const sent = await conversation.send(2);
  await conversation.deleteGuest();
  await expectListed(conversation, [...conversation.ids, ...sent]);
  const { items } = await asMember.get(conversation.path);
  const gone = items.filter(({ state }) => state === "gone").map(({ id }) => id);
  expect(gone).toEqual(conversation.guestIds);
  expect(refused.toSorted()).toEqual(routes.toSorted());

  await writer.cleanUp();
  await admin.send("PATCH", "/site", { signUp: "open" });
  expect(await exportOf(settings)).toEqual(before);
  await expect.poll(() => admin.walk("/latest")).toEqual([]);
});
