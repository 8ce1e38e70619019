import { readFileSync } from "node:fs";
import { sql } from "drizzle-orm";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { ANONYMOUS } from "@/lib/accounts/viewer";
import { threadList } from "@/lib/content/posts/entries";
import { locatePost } from "@/lib/content/posts/locate-post";
import { findMisindexedReplies } from "@/lib/content/quotes/index-quotes";
import { listenTo } from "@/lib/delivery/live/hints";
import { db } from "@/lib/platform/postgres/database";
import { actAs, anonymous } from "@/test/api";
import { addPosts, makeThread, minute, times } from "@/test/content";
import { newPerson } from "@/test/home";
import { findFaults, runJobs, setUpSite } from "@/test/site";

setUpSite({ redis: false });

let admin;
beforeAll(async () => {
  admin = await actAs("admin", "admin");
});

const quoteOf = (id) => `> [@some\\_one](/p/${id}):\n> \n> Words\n\nI agree.`;
const read = async (id, viewer = anonymous) => (await viewer.get(`/posts/${id}`)).post;

async function quotersOf(id, viewer = anonymous) {
  await runJobs();
  return (await read(id, viewer)).quotedBy.map((reply) => reply.id);
}

test("a quoted post follows the edits, deletion and moves of the reply, and is hinted at", async () => {
  const [ada, thread, other] = [
    await newPerson(),
    await makeThread(admin, 2),
    await makeThread(admin, 0),
  ];
  const [, first, second] = thread.ids;
  await runJobs();
  const hinted = [];
  onTestFinished(listenTo(threadList(thread.id).id, ({ changed }) => hinted.push(...changed)));
  async function expectQuoters(id, replies) {
    expect(await quotersOf(id)).toEqual(replies);
    expect(hinted.splice(0)).toContain(id);
  }

  const reply = await ada.post({ threadId: thread.id, body: quoteOf(first) });
  await expectQuoters(first, [reply]);
  expect((await read(first)).quotedBy[0].author.handle).toBe(ada.handle);

  await ada.send("PATCH", `/posts/${reply}`, { body: quoteOf(second) });
  await expectQuoters(first, []);
  expect(await quotersOf(second)).toEqual([reply]);

  await ada.send("DELETE", `/posts/${reply}`);
  expect((await read(second)).quotedBy).toEqual([]);
  await expectQuoters(second, []);
  await ada.send("POST", `/posts/${reply}/restore`);
  await expectQuoters(second, [reply]);

  await admin.send("POST", "/moves", { ids: [reply], threadId: other.id });
  await expectQuoters(second, []);
  await admin.send("POST", "/moves", { ids: [second], threadId: other.id });
  expect(await quotersOf(second)).toEqual([reply]);
});

test("only a credit that starts a blockquote in a published reply is a quote", async () => {
  const [ada, { id }] = [await newPerson(), await makeThread(admin, 0)];
  const bodies = [`[@a](/p/${id}):`, `> See [@a](/p/${id}):`, "```\n" + quoteOf(id) + "\n```"];
  for (const body of [...bodies, quoteOf("9".repeat(19)), quoteOf(1)])
    await ada.post({ threadId: id, body });
  await ada.post({ threadId: id, body: quoteOf(id), draft: true });
  await ada.post({ parentId: id, body: quoteOf(id) });
  const twice = await ada.post({ threadId: id, body: `${quoteOf(id)}\n\n${quoteOf(id)}` });
  expect(await quotersOf(id, ada)).toEqual([twice]);
});

test("a post names the 20 oldest replies that quote it, of those that the viewer may see", async () => {
  const [reader, { id }] = [await newPerson(), await makeThread(admin, 0)];
  const newestFirst = times(22, (at) => ({
    ...{ author: at === 21 ? "noisy" : "calm", threadId: id },
    ...{ body: quoteOf(id), publishedAt: minute(100 - at) },
  }));
  const replies = (await addPosts(admin, newestFirst)).reverse();
  await reader.send("PUT", "/users/noisy/mute");
  expect(await quotersOf(id)).toEqual(replies.slice(0, 20));
  expect(await quotersOf(id, reader)).toEqual(replies.slice(1, 21));
});

test("a quote from another Dogear site finds the post by the id that it had there", async () => {
  const from = { source: "dogear:elsewhere", author: "mover" };
  const { ids } = await admin.ingest([
    { ...from, type: "thread", ref: "71", forum: "moved", title: "Moved", body: "First" },
    { ...from, type: "post", ref: "72", thread: "71", body: quoteOf(71) },
  ]);
  expect(await quotersOf(ids[71])).toEqual([ids[72]]);
  expect(await locatePost(ANONYMOUS, "71")).toBe(`/t/${ids[71]}?around=${ids[71]}`);
});

test("the migration indexes the quotes that a site already has", async () => {
  const { id } = await makeThread(admin, 0);
  await admin.post({ threadId: id, body: quoteOf(id) });
  await runJobs();
  const backfill = readFileSync("db/migrations/0013_unread_quotes_and_profiles.sql", "utf8")
    .split("--> statement-breakpoint")
    .find((statement) => statement.includes('INSERT INTO "reply_quotes"'));
  await db().execute(sql`delete from reply_quotes`);
  await db().execute(sql.raw(backfill));
  expect(await findMisindexedReplies()).toEqual([]);
});

test("the check finds and repairs a wrong index of quotes", async () => {
  const { id } = await makeThread(admin, 0);
  const reply = await admin.post({ threadId: id, body: quoteOf(id) });
  await runJobs();
  await db().execute(
    sql`update reply_quotes set reply_id = ${id}, quoted_id = ${reply} where reply_id = ${reply}`,
  );
  expect(await findFaults({ repair: true })).toEqual([
    expect.stringMatching(/quotes .* and 1 more/),
  ]);
  expect(await findFaults()).toEqual([]);
  expect(await quotersOf(id)).toEqual([reply]);
});

test("a comment shows the start of what it answers, unless that is folded, hidden or gone", async () => {
  const [ada, bo, reader] = [await newPerson(), await newPerson(), await newPerson()];
  const body = "*Fish* & chips\n\n::: warning Ending\nSecret\n:::";
  const parentId = await ada.post({ body });
  const { post: comment } = await bo.send("POST", "/posts", { parentId, body: "Yes" });
  expect(comment.answered).toMatchObject({
    id: parentId,
    author: { handle: ada.handle },
    excerpt: "Fish & chips Ending",
  });
  expect((await read(comment.id, reader)).answered).toEqual(comment.answered);
  expect((await read(parentId)).answered).toBeNull();

  await ada.relate("PUT", "block", reader);
  expect((await read(comment.id, reader)).answered).toBeNull();
  await ada.send("DELETE", `/posts/${parentId}`);
  expect((await read(comment.id)).answered).toBeNull();
});

test("an imported reply shows what it answers", async () => {
  const { ids } = await admin.ingest([
    { type: "post", ref: "asked", author: "asker", body: "Why?" },
    { type: "post", ref: "told", author: "teller", body: "Because.", replyTo: "asked" },
  ]);
  expect((await read(ids.told)).answered).toMatchObject({ id: ids.asked, excerpt: "Why?" });
});
