import { sql } from "drizzle-orm";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { rows } from "@/lib/platform/postgres/database";
import { actAs, anonymous } from "@/test/api";
import { makeThread, times } from "@/test/content";
import { newPerson } from "@/test/home";
import { findFaults, runJobs, setUpSite } from "@/test/site";

setUpSite({ redis: false });

let admin, ada, bo;
beforeAll(async () => {
  [admin, ada, bo] = [await actAs("root", "admin"), await newPerson(), await newPerson()];
});

const options = ["Tea", "Coffee", "Water"];
const newPoll = (fields, poll) => ada.post({ poll: { options, ...poll }, ...fields });
const vote = (who, id, options) => who.call("PUT", `/posts/${id}/vote`, { body: { options } });
const pollOf = async (id, who = anonymous) => (await who.get(`/posts/${id}`)).post.poll;
const votesOf = ({ options }) => options.map(({ votes }) => votes);

test("a thread has a poll, in which a member votes, changes their vote and takes it back", async () => {
  const { forum } = await makeThread(admin, 0);
  const { post } = await ada.send("POST", `/forums/${forum}/threads`, {
    title: "Drinks",
    body: "Which?",
    poll: { options },
  });
  const empty = {
    options: options.map((text) => ({ text, votes: 0 })),
    multiple: false,
    closesAt: null,
    isClosed: false,
    voters: 0,
    own: [],
  };
  expect(post.poll).toEqual(empty);

  for (const choice of [0, 2, 2]) await vote(bo, post.id, [choice]);
  const [{ value }] = (await bo.get(`/threads/${post.id}/posts`)).items;
  expect([votesOf(value.poll), value.poll.own, (await pollOf(post.id)).own]).toEqual([
    [0, 0, 1],
    [2],
    [],
  ]);
  expect(await anonymous.walk("/search", { q: "coffee" })).toEqual([post.id]);
  expect((await vote(bo, post.id, [])).body.poll).toEqual(empty);
});

test("counts are exact when votes come at once, again and again", async () => {
  const id = await newPoll({}, { multiple: true });
  const voters = await Promise.all(times(8, () => newPerson()));
  const choices = fc.sample(fc.subarray([0, 1, 2]), { seed: 1, numRuns: 80 });
  const answers = await Promise.all(choices.map((choice, at) => vote(voters[at % 8], id, choice)));
  expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([200]));

  const final = await Promise.all(voters.map(async (who) => (await pollOf(id, who)).own));
  const poll = await pollOf(id);
  expect(votesOf(poll)).toEqual(
    [0, 1, 2].map((at) => final.filter((own) => own.includes(at)).length),
  );
  expect(poll.voters).toBe(final.filter((own) => own.length > 0).length);

  await rows(sql`update vote_totals set votes[1] = 99 where post_id = ${id}`);
  await runJobs();
  expect(await findFaults({ repair: true })).toEqual([`The poll of post ${id} has wrong totals.`]);
  expect(await pollOf(id)).toEqual(poll);
  for (const { handle } of voters) await admin.send("DELETE", `/users/${handle}`);
  expect(votesOf(await pollOf(id))).toEqual([0, 0, 0]);
});

test.for([
  [{ options: ["Tea"] }, "poll.options: must be 2 to 20 options"],
  [{ options: times(21, String) }, "poll.options: must be 2 to 20 options"],
  [{ options: ["Tea", " Tea"] }, "poll.options: must all differ"],
  [{ options: ["Tea", " "] }, "poll.options.1: must not be empty"],
  [
    { options, closesAt: "2020-01-01T00:00:00Z" },
    "poll.closesAt: must be after the post is published",
  ],
])("a poll of %j is refused", async ([poll, message]) => {
  expect(
    (await ada.call("POST", "/posts", { body: { body: "Which?", poll } })).body.error.message,
  ).toBe(message);
});

test("a vote is refused unless it fits an open poll that the voter may see", async () => {
  const [single, closing] = [
    await newPoll(),
    await newPoll({}, { closesAt: "2999-01-01T00:00:00Z" }),
  ];
  await vote(bo, closing, [0]);
  await rows(
    sql`update posts set poll = poll || '{"closesAt": "2020-01-01T00:00:00.000Z"}' where id = ${closing}`,
  );
  const removed = await newPoll();
  await ada.remove(removed);
  const unseen = [
    await ada.post({}),
    await newPoll({ draft: true }),
    await newPoll({ audience: "followers" }),
    removed,
  ];
  const tries = [
    ...[[3], [0, 1], [0, 0], [-1]].map((it) => [single, it]),
    [closing, [1]],
    ...unseen.map((id) => [id, [0]]),
  ];
  const statuses = [];
  for (const [id, choice] of tries) statuses.push((await vote(bo, id, choice)).status);
  expect(statuses).toEqual([400, 400, 400, 400, 409, 404, 404, 404, 404]);
  expect(await pollOf(closing, bo)).toMatchObject({ isClosed: true, own: [0] });
});

test("a poll's options are reviewed, change only in a draft, and can be removed by a moderator", async () => {
  await admin.send("PATCH", "/rules", { words: ["gin"] });
  const poll = { options: ["Tea", "Gin"] };
  expect((await ada.send("POST", "/posts", { body: "Which?", poll })).post.status).toBe(
    "in_review",
  );
  const [draft, published] = [await newPoll({ draft: true }), await newPoll()];
  await ada.send("PATCH", `/posts/${draft}`, { body: "Which?", poll });
  await ada.send("POST", `/posts/${draft}/submit`);
  expect((await ada.get(`/posts/${draft}`)).post).toMatchObject({
    status: "in_review",
    poll: { options: [{}, { text: "Gin" }] },
  });

  expect(
    (await ada.call("PATCH", `/posts/${published}`, { body: { body: "A", poll } })).status,
  ).toBe(400);
  expect(
    (await ada.send("PATCH", `/posts/${published}`, { body: "A" })).post.poll.options,
  ).toHaveLength(3);
  await admin.send("PATCH", `/posts/${published}`, { body: "A", poll: null, reason: "Rude" });
  expect(await pollOf(published)).toBeUndefined();
});

test("an import brings votes that name nobody, and those that name someone once", async () => {
  const records = [
    { type: "post", ref: "p", author: "old", body: "Which?", poll: { options, votes: [4, 0, 1] } },
    { type: "vote", post: "p", account: "voter", options: [1] },
  ];
  await admin.ingest(records);
  const poll = await pollOf((await admin.ingest(records)).ids.p);
  expect([votesOf(poll), poll.voters]).toEqual([[4, 1, 1], 6]);
  await expect(admin.ingest([{ ...records[1], options: [3] }])).rejects.toThrow(
    "line 1: options: must be from 0 to 2",
  );
});
