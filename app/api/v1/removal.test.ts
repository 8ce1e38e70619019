import { sql } from "drizzle-orm";
import pg from "pg";
import { expect, test } from "vitest";
import { finishDeletion } from "@/lib/moderation/removal/delete-account";
import { bodyColumn } from "@/lib/content/posts/body";
import { rows } from "@/lib/platform/postgres/database";
import { actAs, anonymous } from "@/test/api";
import { addPosts, makeProfile, makeThread, uniqueName } from "@/test/content";
import { newPerson } from "@/test/home";
import { findFaults, runJobs, setUpSite } from "@/test/site";

const stores = setUpSite();

const statusOf = async (client, ...request) => (await client.call(...request)).status;

test("a deleted account loses its posts, follows and tokens, and frees its handle", async () => {
  const admin = await actAs("root", "admin");
  const { handle, path, ids } = await makeProfile(admin, 1200);
  const owner = await actAs(handle);
  const thread = await makeThread(admin, 1);
  const reply = await owner.post({ threadId: thread.id });
  await admin.ingest([{ type: "follow", follower: handle, followee: "root" }]);
  const { pin } = await anonymous.get(thread.path);

  expect(await statusOf(owner, "DELETE", "/users/replier")).toBe(403);
  expect(await statusOf(admin, "DELETE", "/users/root")).toBe(403);
  expect(await statusOf(admin, "DELETE", `/users/${handle}`)).toBe(204);

  expect(await statusOf(anonymous, "GET", path)).toBe(404);
  expect(await statusOf(anonymous, "GET", `/posts/${ids[0]}`)).toBe(404);
  expect(await statusOf(owner, "GET", "/me")).toBe(401);
  expect((await anonymous.get(thread.path, { pin })).items[2]).toMatchObject({
    id: reply,
    state: "gone",
  });
  expect((await anonymous.get("/users/root")).account.counts.followers).toBe(0);

  await actAs(handle);
  expect(await anonymous.walk(path)).toEqual([]);
  await runJobs();
  expect(await findFaults()).toEqual([]);
});

test("a forum can be deleted only once it is empty, and frees its slug", async () => {
  const admin = await actAs("root", "admin");
  const forum = uniqueName("forum");
  const thread = await makeThread(admin, 0, { forum });
  const path = `/forums/${forum}`;
  expect(await statusOf(await actAs("member"), "DELETE", path)).toBe(403);
  expect((await admin.call("DELETE", path)).body.error.message).toContain(thread.id);

  await admin.remove(thread.id);
  expect(await statusOf(admin, "DELETE", path)).toBe(204);
  expect(await statusOf(anonymous, "GET", path)).toBe(404);

  const [again] = await addPosts(admin, [{ type: "thread", forum, author: "ada", title: "Anew" }]);
  await runJobs();
  expect(await anonymous.walk(`${path}/threads`)).toEqual([again]);
  expect(await findFaults()).toEqual([]);
});

test.for([
  [
    "started",
    (admin, forum) => admin.send("POST", `/forums/${forum}/threads`, { title: "New", body: "x" }),
  ],
  [
    "imported",
    (admin, forum) => addPosts(admin, [{ type: "thread", forum, author: "ada", title: "New" }]),
  ],
])("a forum is not deleted under a thread that is being %s", async ([, addThread]) => {
  const admin = await actAs("root", "admin");
  const { id, forum } = await makeThread(admin, 0, { forum: uniqueName("forum") });
  await admin.remove(id);
  const waiting = async () =>
    (
      await rows(
        sql`select from pg_locks where not granted and pid in (select pid from pg_stat_activity where datname = current_database())`,
      )
    ).length;

  // The thread has found its forum, and cannot be stored until the blocker ends.
  const blocker = new pg.Client(stores().settings.DATABASE_URL);
  await blocker.connect();
  await blocker.query("begin; lock table threads in share mode");
  const adding = addThread(admin, forum);
  await expect.poll(waiting).toBe(1);
  const deleting = statusOf(admin, "DELETE", `/forums/${forum}`);
  await expect
    .poll(waiting)
    .toBe(2)
    .finally(() => blocker.end());

  await adding;
  expect(await deleting).toBe(409);
});

test("a member leaves by their handle and password, and no version of their words is kept", async () => {
  const credentials = { handle: "leaver", password: "long enough" };
  await anonymous.send("POST", "/auth/sign-up", credentials);
  const leaver = await actAs("leaver");
  const id = await leaver.post({ body: "First words" });
  await leaver.send("PATCH", `/posts/${id}`, { body: "Last words" });
  for (const wrong of [{ handle: "other" }, { password: "wrong" }, { password: undefined }]) {
    expect(
      (await leaver.call("DELETE", "/me", { body: { ...credentials, ...wrong } })).status,
    ).toBe(403);
  }

  await leaver.send("DELETE", "/me", credentials);
  const kept = await rows(sql`
    select ${bodyColumn} || html as text from posts where id = ${id} union all select body from post_versions where post_id = ${id}`);
  expect(kept).toEqual([{ text: "" }]);
  expect((await leaver.call("GET", "/me")).status).toBe(401);
  expect((await anonymous.call("POST", "/auth/sign-in", { body: credentials })).status).toBe(401);
});

test("a deletion that was cut off is finished by its job, with the account's titles and reviews", async () => {
  const [admin, member] = [await actAs("root", "admin"), await newPerson()];
  const { id } = await makeThread(admin, 0, { opener: member.handle });
  await admin.send("PUT", `/posts/${id}/report`, { reason: "Rude" });
  for (let round = 0; round < 2; round++) await finishDeletion.run({ id: member.id });
  expect(await rows(sql`select title from threads where id = ${id}`)).toEqual([{ title: "" }]);
  expect(await admin.walk("/reviews")).toEqual([]);
  await runJobs();
  expect(await findFaults()).toEqual([]);
});
