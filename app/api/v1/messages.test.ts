import { beforeEach, expect, test } from "vitest";
import { findFirstUnread } from "@/lib/delivery/messages/reading";
import { actAs, anonymous } from "@/test/api";
import { times } from "@/test/content";
import { newPerson } from "@/test/home";
import { findFaults, runJobs, setUpSite } from "@/test/site";

setUpSite();

let ada, bo, cy;
beforeEach(async () => {
  [ada, bo, cy] = [await newPerson(), await newPerson(), await newPerson()];
});

async function start(by, ...others) {
  const { id } = (
    await by.send("POST", "/conversations", { handles: others.map(({ handle }) => handle) })
  ).conversation;
  const route = `/conversations/${id}`;
  return {
    id,
    route,
    path: `${route}/messages`,
    say: async (who, body = "Hello") =>
      (await who.send("POST", `${route}/messages`, { body })).message.id,
    as: async (who) => (await who.get(route)).conversation,
  };
}

test("two accounts have one conversation, which is listed from its first message, latest first", async () => {
  const both = await Promise.all([start(ada, bo), start(bo, ada, bo)]);
  const [talk, other] = [both[0], await start(ada, cy)];
  expect(both[1].id).toBe(talk.id);
  expect(await bo.walk("/conversations")).toEqual([]);

  await other.say(cy);
  await talk.say(bo, "**Hi** <b>");
  expect(await ada.walk("/conversations")).toEqual([talk.id, other.id]);
  expect((await ada.get(talk.path)).items[0].value).toEqual({
    id: expect.any(String),
    author: { id: bo.id, handle: bo.handle, name: bo.handle, avatar: null },
    html: "<p><strong>Hi</strong> &lt;b&gt;</p>",
    isExcerpt: false,
    publishedAt: expect.any(String),
  });
});

test("messages sent at once, and sent twice, are each there once, in the order that a reader catching up got them", async () => {
  const talk = await start(ada, bo, cy);
  const send = (who, n) =>
    who.call("POST", talk.path, { body: { body: `${n}` }, headers: { "idempotency-key": `${n}` } });
  let { pin } = await cy.get(talk.path);
  const caughtUp = [];
  async function catchUp() {
    const page = await cy.get(talk.path, { since: pin, limit: 200 });
    caughtUp.push(...page.items.map(({ id }) => id));
    pin = page.pin;
  }
  for (let round = 0; round < 10; round++) {
    await Promise.all([
      ...[ada, bo, ada, bo].flatMap((who) => times(2, (n) => send(who, 2 * round + n))),
      catchUp(),
    ]);
  }
  await catchUp();

  expect(caughtUp).toHaveLength(40);
  for (const who of [ada, bo]) expect(await who.walk(talk.path)).toEqual(caughtUp);
});

test("unread counts and receipts follow what was read, and never go back", async () => {
  const talk = await start(ada, bo);
  const ids = [await talk.say(ada), await talk.say(ada), await talk.say(ada)];
  const state = async () => [
    (await talk.as(bo)).unread,
    (await bo.get("/me/badges")).conversations,
    (await talk.as(ada)).members.find(({ account }) => account.id === bo.id).readTo,
  ];
  expect([await state(), (await talk.as(ada)).unread]).toEqual([[3, 1, 0], 0]);
  for (const messageId of [ids[1], ids[0]])
    await bo.send("PUT", `${talk.route}/read`, { messageId });
  expect(await state()).toEqual([1, 1, 2]);
  await talk.say(bo);
  expect(await state()).toEqual([0, 0, 4]);
});

test("nobody outside a conversation reads it, not an admin, nor with its pin or cursor, nor once they have left", async () => {
  const [talk, own] = [await start(ada, bo, cy), await start(cy, ada)];
  const [messageId] = [await talk.say(ada, "Secret"), await talk.say(bo, "Secret")];
  const { pin, next } = await cy.get(talk.path, { limit: 1 });
  const listed = await cy.get("/conversations");
  await cy.send("DELETE", talk.route);

  for (const [outsider, status] of [
    [cy, 404],
    [await actAs("root", "admin"), 404],
    [anonymous, 401],
  ]) {
    const requests = [
      ...[{}, { pin }, { cursor: next }, { since: pin }].map((params) => [
        "GET",
        talk.path,
        { params },
      ]),
      ["GET", talk.route],
      ["POST", talk.path, { body: { body: "x" } }],
      ["PUT", `${talk.route}/read`, { body: { messageId } }],
    ];
    for (const request of requests) expect((await outsider.call(...request)).status).toBe(status);
  }
  expect((await cy.call("GET", own.path, { params: { cursor: next } })).body.error.code).toBe(
    "invalid_cursor",
  );
  expect((await cy.get("/conversations", { pin: listed.pin })).items).toEqual([
    { id: talk.id, position: 1, state: "gone" },
  ]);
});

test("a block ends a conversation of two, and in a group hides the two from each other", async () => {
  const [pair, group] = [await start(ada, bo), await start(cy, ada, bo)];
  await ada.relate("PUT", "block", bo);
  for (const who of [ada, bo]) await expect(pair.say(who)).rejects.toThrow("blocked");
  for (const who of [ada, bo])
    expect([(await pair.as(who)).obstacle, (await group.as(who)).obstacle]).toEqual([
      "blocked",
      null,
    ]);
  await expect(start(bo, ada, cy)).rejects.toThrow("blocked");

  await group.say(bo);
  const states = async (who) => (await who.get(group.path)).items.map(({ state }) => state);
  expect([await states(ada), await states(cy)]).toEqual([["hidden"], ["live"]]);
  expect(await group.as(ada)).toMatchObject({ unread: 0, lastMessage: null });
  expect((await ada.get("/me/badges")).conversations).toBe(0);
  const heard = await group.say(cy);
  expect(await findFirstUnread((await ada.get("/me")).account, group.id)).toBe(heard);
});

test.for([
  [[], "handles: must name another account"],
  [["nobody_at_all"], "handles: no such account: nobody_at_all"],
  [times(20, (n) => `a${n}`), "handles: must be at most 19 others"],
])("a conversation with %j is refused", async ([handles, message]) => {
  expect((await ada.call("POST", "/conversations", { body: { handles } })).body.error.message).toBe(
    message,
  );
});

test("whoever deletes their account takes their words along, and leaves the others' pages still", async () => {
  const talk = await start(ada, bo);
  await talk.say(ada);
  await talk.say(bo);
  await ada.send("DELETE", "/me", { handle: ada.handle });
  expect((await bo.get(talk.path)).items.map(({ state }) => state)).toEqual(["gone", "live"]);
  await expect(talk.say(bo)).rejects.toThrow("Everyone else has left");
});

test("after all of this, the lists agree with the content", async () => {
  await runJobs();
  expect(await findFaults()).toEqual([]);
});
