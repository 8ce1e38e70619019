import { beforeEach, expect, test } from "vitest";
import { renderMarkdown } from "@/lib/content/markdown/render";
import { listenTo } from "@/lib/delivery/live/hints";
import { handlesIn, notifyOfPosts } from "@/lib/delivery/notifications/of-posts";
import { actAs } from "@/test/api";
import { addLikes, addPosts, makeThread, minute } from "@/test/content";
import { newPerson } from "@/test/home";
import { decideOn } from "@/test/moderation";
import { findFaults, runJobs, setUpSite } from "@/test/site";

setUpSite({ redis: false });

let admin, ada, bo, cy;
beforeEach(async () => {
  [admin, ada, bo, cy] = [
    await actAs("root", "admin"),
    await newPerson(),
    await newPerson(),
    await newPerson(),
  ];
});

/** Oldest first. */
async function toldTo(who) {
  await runJobs();
  return (await who.get("/me/notifications", { order: "oldest" })).items.map(
    ({ value, state }) => value ?? state,
  );
}
const kindsOf = async (who) => (await toldTo(who)).map(({ kind }) => kind).sort();
const badge = async (who) => (await who.get("/me/badges")).notifications;

test.for([
  ["@Ada and @bo_2, (@ada)", ["ada", "bo_2"]],
  ["你好@ada你好", ["ada"]],
  ["me@host.example https://a.example/@ada @ada@host.example `@ada`\n\n```\n@bo\n```", []],
  [
    "> [@bo\\_2](/p/1):\n>\n> Ask @cy\n>\n> > [@di](/p/2):\n>\n> [@ed](/p/3)\n\nThanks, @ada",
    ["bo_2", "ada"],
  ],
  ["> @cy wrote this\n\n> [@bo](/p/1):", ["bo"]],
])("%j mentions %j", ([body, handles]) => expect(handlesIn(renderMarkdown(body))).toEqual(handles));

test("likes are grouped until they are read, and a like given again is no news", async () => {
  const id = await ada.post({});
  const like = (who) => who.send("PUT", `/posts/${id}/like`);
  await like(ada);
  await like(bo);
  await runJobs();
  await like(cy);
  await bo.send("DELETE", `/posts/${id}/like`);
  await like(bo);
  const [group, ...others] = await toldTo(ada);
  expect([group, others, await badge(ada)]).toMatchObject([
    { kind: "like", count: 2, postId: id, actors: [{ id: cy.id }, { id: bo.id }] },
    [],
    1,
  ]);

  await ada.send("PUT", "/me/notifications/read", { upTo: "0000-01-01T00:00:00Z" });
  await ada.send("PUT", "/me/notifications/read", { upTo: minute(0) });
  expect(await badge(ada)).toBe(1);
  await ada.send("PUT", "/me/notifications/read", { upTo: group.updatedAt });
  await like(admin);
  expect(await toldTo(ada)).toMatchObject([
    { count: 2, isRead: true },
    { count: 1, isRead: false },
  ]);
});

test("a post is told once, for the nearest reason, even if its job runs twice, and the account's tabs hear of it", async () => {
  const hints = [];
  listenTo((await ada.get("/me/badges")).list, (hint) => hints.push(hint));
  const post = await ada.post({});
  const comment = await bo.post({ parentId: post, body: `@${ada.handle} @${cy.handle}` });
  await runJobs();
  await notifyOfPosts.run({ ids: [comment] });
  expect(await toldTo(ada)).toMatchObject([
    { kind: "reply", count: 1, postId: comment, post: { id: comment } },
  ]);
  expect([await kindsOf(cy), await kindsOf(bo), hints.length]).toEqual([["mention"], [], 1]);

  await bo.remove(comment);
  expect(await toldTo(cy)).toEqual([]);
});

test("a thread is watched by whoever started it, and by whoever asks, and opens at the first reply not seen", async () => {
  const { id: threadId } = await makeThread(admin, 0, { opener: ada.handle });
  await cy.send("PUT", `/threads/${threadId}/watch`);
  const [first, last] = [await bo.post({ threadId }), await bo.post({ threadId })];
  for (const who of [ada, cy]) {
    expect(await toldTo(who)).toMatchObject([
      { kind: "thread", count: 2, postId: first, post: { id: last } },
    ]);
  }
  await ada.send("DELETE", `/threads/${threadId}/watch`);
  await bo.post({ threadId });
  expect([(await toldTo(ada))[0].count, (await toldTo(cy))[0].count]).toEqual([2, 3]);
});

test("with mentions off, a reply that names a watcher still reaches them", async () => {
  const { id: threadId } = await makeThread(admin, 0, { opener: ada.handle });
  await ada.send("PUT", "/me/notifications/choices", { off: ["mention"] });
  await bo.post({ threadId, body: `@${ada.handle}` });
  expect(await kindsOf(ada)).toEqual(["thread"]);
});

test.for([
  ["its post is deleted", (id) => bo.remove(id), (id) => bo.send("POST", `/posts/${id}/restore`)],
  [
    "its author is blocked",
    () => ada.relate("PUT", "block", bo),
    () => ada.relate("DELETE", "block", bo),
  ],
  [
    "its author blocks",
    () => bo.relate("PUT", "block", ada),
    () => bo.relate("DELETE", "block", ada),
  ],
  [
    "its author is muted",
    () => ada.relate("PUT", "mute", bo),
    () => ada.relate("DELETE", "mute", bo),
  ],
])("a notification is neither counted nor listed while %s", async ([, hide, undo]) => {
  const id = await bo.post({ body: `@${ada.handle}` });
  await cy.relate("PUT", "follow", ada);
  await runJobs();
  const { pin } = await ada.get("/me/notifications");

  await hide(id);
  expect([await badge(ada), await kindsOf(ada)]).toEqual([1, ["follow"]]);
  expect((await ada.get("/me/notifications", { pin })).items).toHaveLength(2);
  await undo(id);
  expect([await badge(ada), await kindsOf(ada)]).toEqual([2, ["follow", "mention"]]);
});

test("a notification is neither counted nor listed while its forum is closed to the recipient", async () => {
  const thread = await makeThread(admin, 0);
  await bo.post({ threadId: thread.id, body: `@${ada.handle}` });
  await runJobs();
  const openTo = (group) =>
    admin.send("PATCH", `/forums/${thread.forum}`, { access: { read: [group] } });
  await openTo("staff");
  expect([await badge(ada), await kindsOf(ada)]).toEqual([0, []]);
  await openTo("everyone");
  expect([await badge(ada), await kindsOf(ada)]).toEqual([1, ["mention"]]);
});

test("a notification of several comments stays until the last of them is deleted, and returns with a new one", async () => {
  const [parentId, ids] = [await ada.post({}), []];
  for (let n = 0; n < 3; n++) ids.push(await bo.post({ parentId }));
  await runJobs();
  for (const id of [ids[0], ids[2]]) await bo.remove(id);
  expect(await toldTo(ada)).toMatchObject([{ post: { id: ids[1] } }]);
  await bo.remove(ids[1]);
  expect([await badge(ada), await toldTo(ada)]).toEqual([0, []]);
  const id = await cy.post({ parentId });
  expect([await toldTo(ada), await badge(ada)]).toMatchObject([[{ post: { id } }], 1]);
});

test("switching one kind on or off leaves the other choices as they are", async () => {
  const path = "/me/notifications/choices";
  await ada.send("PATCH", path, { like: false, follow: false });
  await ada.send("PATCH", path, { byMail: false });
  await ada.send("PATCH", path, { like: true, reply: false, follow: false });
  const { off, byMail } = await ada.get(path);
  expect([off.sort(), byMail]).toEqual([["follow", "reply"], false]);
  expect((await ada.call("PATCH", path, { body: {} })).status).toBe(400);
});

test("nothing comes from a muted account, of a kind that is off, or from an import", async () => {
  const id = await ada.post({});
  await ada.relate("PUT", "mute", bo);
  await ada.send("PUT", "/me/notifications/choices", { off: ["like"] });
  for (const who of [bo, cy]) {
    await who.relate("PUT", "follow", ada);
    await who.send("PUT", `/posts/${id}/like`);
    await who.post({ quoteId: id });
  }
  await admin.ingest([{ type: "post", author: "importer", body: `@${ada.handle}` }]);
  const [imported] = await addPosts(admin, [{ author: cy.handle }]);
  await addLikes(admin, imported, ["importer"], minute(0));

  expect([await kindsOf(ada), await kindsOf(cy)]).toEqual([["follow", "mention"], []]);
  expect((await toldTo(ada)).flatMap(({ actors }) => actors.map((actor) => actor.id))).toEqual([
    cy.id,
    cy.id,
  ]);
});

test("an author hears of each decision and not who made it, and a held post tells nobody else", async () => {
  await admin.send("PATCH", "/rules", { words: ["held"] });
  const id = await ada.post({ body: `held @${bo.handle}` });
  await decideOn(admin, id, "No");
  expect([await toldTo(ada), await kindsOf(bo)]).toMatchObject([
    [{ kind: "reject", reason: "No", actors: [], postId: id }],
    [],
  ]);

  await ada.send("POST", `/posts/${id}/submit`);
  await decideOn(admin, id);
  expect(await kindsOf(bo)).toEqual(["mention"]);
  await admin.remove(id);
  await admin.send("POST", `/posts/${id}/restore`);
  expect(await kindsOf(ada)).toEqual(["approve", "reinstate", "reject", "take_down"]);
});

test("after all of this, the lists agree with the content", async () => {
  await runJobs();
  expect(await findFaults()).toEqual([]);
});
