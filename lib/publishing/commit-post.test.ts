import { sql } from "drizzle-orm";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { getMember } from "@/lib/accounts/find-account";
import { isDatabaseOutage } from "@/lib/platform/errors";
import { rows } from "@/lib/platform/postgres/database";
import { log } from "@/lib/platform/process/log";
import { actAs, anonymous } from "@/test/api";
import { makeThread, times } from "@/test/content";
import { newPerson } from "@/test/home";
import { countLockWaits, failWrites, holdOpen } from "@/test/interference";
import { hasPostgres } from "@/test/programs";
import { findFaults, runJobs, setUpSite } from "@/test/site";
import { commitPost } from "./commit-post";
import { createPost } from "./create-post";
import { prepareOwnPost } from "./writing";

setUpSite();
let admin;
beforeAll(async () => (admin = await actAs("admin", "admin")));

const newMember = async () => getMember((await newPerson()).handle);

test("replies sent at once share a commit, and each author gets what reading theirs gives", async () => {
  const thread = await makeThread(admin, 0);
  const people = await Promise.all(times(8, newPerson));
  const members = await Promise.all(people.map(({ handle }) => getMember(handle)));
  const sent = [];
  for (const [at, author] of members.entries()) {
    const writing = { body: `Reply ${at}`, draft: at === 0 };
    sent.push({ author, ...(await prepareOwnPost(author, writing, { thread })) });
  }
  const answers = await Promise.all(sent.map(commitPost));

  for (const [at, answer] of answers.entries())
    expect(await people[at].get(`/posts/${answer.post.id}`)).toEqual(answer);
  const published = answers.slice(1).map(({ post }) => post.id);
  expect(await anonymous.walk(thread.path)).toEqual([thread.id, ...published]);
  const commits = sql`select distinct xmin::text from posts where html like '<p>Reply %'`;
  expect(await rows(commits)).toHaveLength(1);
  await runJobs();
  expect(await findFaults()).toEqual([]);
});

test("one that is refused as it is stored does not fail the others", async () => {
  const thread = await makeThread(admin, 0);
  const members = await Promise.all(times(3, newMember));
  const sent = [];
  for (const author of members) {
    const prepared = await prepareOwnPost(author, { body: "A reply" }, { thread });
    sent.push({ author, ...prepared });
  }
  await rows(sql`update accounts set status = 'suspended' where id = ${members[1].id}`);
  const [first, refused, last] = await Promise.allSettled(sent.map(commitPost));

  expect(refused.reason).toMatchObject({ detail: "suspended" });
  const ids = [first, last].map(({ value }) => value.post.id);
  expect((await anonymous.walk(thread.path)).toSorted()).toEqual([thread.id, ...ids].toSorted());
});

test("repeats under one key give one post, in its own commit or once its thread is locked", async () => {
  const thread = await makeThread(admin, 0);
  const member = await newMember();
  const attempt = { accountId: member.id, key: "once", request: "same" };
  const send = (fields) =>
    createPost(member, { threadId: thread.id, body: "A reply" }, { ...attempt, ...fields });

  const [first, ...repeats] = await Promise.all(times(4, () => send()));
  expect(repeats).toEqual([first, first, first]);
  await expect(send({ request: "other" })).rejects.toMatchObject({ code: "conflict" });
  await rows(sql`update threads set is_locked = true where id = ${thread.id}`);
  expect(await send()).toEqual(first);
  await expect(send({ key: "new" })).rejects.toMatchObject({ code: "forbidden" });
  expect(await anonymous.walk(thread.path)).toEqual([thread.id, first.post.id]);
});

async function prepareReplies(where, count) {
  const sent = [];
  for (const author of await Promise.all(times(count, newMember)))
    sent.push({ author, ...(await prepareOwnPost(author, { body: "Late" }, where)) });
  return sent;
}

test("a reply or a comment that was checked before its thread was locked is refused", async () => {
  const thread = await makeThread(admin, 0);
  const sent = [
    ...(await prepareReplies({ thread }, 1)),
    ...(await prepareReplies({ parent: { id: thread.id, ancestors: [] } }, 1)),
  ];
  await admin.send("PATCH", `/threads/${thread.id}`, { locked: true });
  for (const one of sent) await expect(commitPost(one)).rejects.toMatchObject({ detail: "locked" });
});

test("a reply that was checked before its thread was removed does not bring it back", async () => {
  const thread = await makeThread(admin, 0);
  const sent = await prepareReplies({ thread }, 2);
  await admin.remove(thread.id);
  const outcomes = await Promise.allSettled(sent.map(commitPost));
  expect(outcomes.map(({ reason }) => reason?.code)).toEqual(["not_found", "not_found"]);
});

test.runIf(hasPostgres)("locking a thread waits for a reply that is being committed", async () => {
  const thread = await makeThread(admin, 0);
  const [sent] = await prepareReplies({ thread }, 1);
  const commit = await holdOpen(() => commitPost(sent));
  const locking = admin.send("PATCH", `/threads/${thread.id}`, { locked: true });
  await expect.poll(countLockWaits).toBe(1);
  await commit();
  expect((await locking).thread).toMatchObject({ locked: true, counts: { posts: 2 } });
});

test("a batch that fails is logged, and only its bad post is lost", async () => {
  const sent = await prepareReplies({}, 3);
  await failWrites("posts", `new.id = ${sent[1].post.id}`);
  const warn = vi.spyOn(log, "warn").mockReturnValue();
  onTestFinished(() => warn.mockRestore());
  const outcomes = await Promise.allSettled(sent.map(commitPost));
  expect(outcomes.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled"]);
  expect(warn.mock.calls).toEqual([[expect.anything(), expect.stringContaining("3 posts")]]);
});

test("in an outage a batch fails at once, and is not tried one by one", async () => {
  const sent = await prepareReplies({}, 3);
  await failWrites("posts", `new.id = ${sent[1].post.id}`, "admin_shutdown");
  const outcomes = await Promise.allSettled(sent.map(commitPost));
  expect(outcomes.map(({ reason }) => reason && isDatabaseOutage(reason))).toEqual([
    true,
    true,
    true,
  ]);
});
