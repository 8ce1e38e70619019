// What happens to a send whose answer was lost, when its author changes it and sends it again.
import { sql } from "drizzle-orm";
import { beforeEach, expect, test } from "vitest";
import { db } from "@/lib/platform/postgres/database";
import { actAs } from "@/test/api";
import { makeThread } from "@/test/content";
import { newPerson } from "@/test/home";
import { findFaults, runJobs, setUpSite } from "@/test/site";

setUpSite({ redis: false });

let admin, ada, bo;
beforeEach(async () => {
  [admin, ada, bo] = [await actAs("root", "admin"), await newPerson(), await newPerson()];
});

const headers = { "idempotency-key": "one", "idempotency-correction": "allow" };
async function send(path, body) {
  const answer = await ada.call("POST", path, { body, headers });
  expect(answer.status, JSON.stringify(answer.body)).toBe(201);
  return answer.body;
}
const shown = async (path) => {
  await runJobs();
  return (await ada.get(path)).items.map(({ value }) => value);
};

test("new words edit the post that arrived, once, and only if the request asks for that", async () => {
  const { post } = await send("/posts", { body: "Hello" });
  const plain = { body: { body: "Hello." }, headers: { "idempotency-key": "one" } };
  expect((await ada.call("POST", "/posts", plain)).status).toBe(409);
  for (let round = 0; round < 2; round++)
    expect((await send("/posts", { body: "Hello." })).post).toMatchObject({
      id: post.id,
      body: "Hello.",
      version: 2,
    });
  expect(await ada.walk(`/users/${ada.handle}/posts`)).toEqual([post.id]);
});

test("a correction is reviewed like any edit", async () => {
  await admin.send("PATCH", "/rules", { words: ["forbidden"] });
  await send("/posts", { body: "Hello" });
  expect((await send("/posts", { body: "Hello forbidden" })).post).toMatchObject({
    body: "Hello",
    editStatus: "in_review",
  });
});

test("a post that is sent again as a draft is no longer public, and one that was deleted is written anew", async () => {
  await send("/posts", { body: "Hello" });
  const { post } = await send("/posts", { body: "Hello", draft: true });
  expect(await shown(`/users/${ada.handle}/posts`)).toEqual([]);
  await ada.remove(post.id);
  await send("/posts", { body: "Hello!", draft: true });
  expect(await shown("/me/posts/unpublished")).toMatchObject([
    { html: expect.stringContaining("Hello!") },
  ]);
});

test("a thread is corrected in its text, its title and its forum, and is kept once it has a reply", async () => {
  const [{ forum }, other] = [await makeThread(admin, 0), await makeThread(admin, 0)];
  const first = await send(`/forums/${forum}/threads`, { title: "Tae", body: "Hello" });
  const second = await send(`/forums/${forum}/threads`, { title: "Tae", body: "Hello." });
  expect(second).toMatchObject({ thread: { id: first.thread.id }, post: { body: "Hello." } });

  const path = `/forums/${other.forum}/threads`;
  const { thread } = await send(path, { title: "Tea", body: "Hello." });
  await bo.post({ threadId: thread.id });
  expect((await send(path, { title: "Tea?", body: "Hello!" })).post).toMatchObject({
    id: thread.id,
    body: "Hello!",
  });
  expect(await shown(`/users/${ada.handle}/threads`)).toMatchObject([
    { title: "Tea", forum: other.forum },
  ]);
});

test("words for followers never go into a public post that has been answered", async () => {
  const { post } = await send("/posts", { body: "Hello" });
  await bo.post({ parentId: post.id });
  const body = { body: "A secret", audience: "followers" };
  expect((await ada.call("POST", "/posts", { body, headers })).status).toBe(409);
  expect((await bo.get(`/posts/${post.id}`)).post.body).toBe("Hello");
});

test("a message is corrected in place for a few minutes, and is a new one after that", async () => {
  const { conversation } = await ada.send("POST", "/conversations", { handles: [bo.handle] });
  const path = `/conversations/${conversation.id}/messages`;
  const { message } = await send(path, { body: "Hello" });
  await send(path, { body: "Hello." });
  expect(await shown(path)).toMatchObject([
    { id: message.id, html: expect.stringContaining("Hello.") },
  ]);
  expect((await ada.call("POST", "/posts", { body: { body: "Hello" }, headers })).status).toBe(409);

  await db().execute(sql`update idempotency_keys
    set answer = jsonb_set(answer::jsonb, '{message,publishedAt}', '"2020-01-01T00:00:00Z"')::json where account_id = ${ada.id}`);
  await send(path, { body: "Hello!" });
  expect(await shown(path)).toHaveLength(2);
});

test("after all of this, the lists agree with the content", async () => {
  await runJobs();
  expect(await findFaults()).toEqual([]);
});
