import { sql } from "drizzle-orm";
import { beforeAll, describe, expect, test } from "vitest";
import { rows } from "@/lib/platform/postgres/database";
import { actAs, anonymous } from "@/test/api";
import { idsOf } from "@/test/client";
import { addLikes, makeThread, minute, times } from "@/test/content";
import { newPerson } from "@/test/home";
import { picture, upload } from "@/test/media";
import { findFaults, runJobs, setUpSite } from "@/test/site";

setUpSite({ sliceSize: 4 });

const ORDERS = ["active", "newest", "hot"];
let admin;
beforeAll(async () => (admin = await actAs("admin", "admin")));

describe("the threads of all forums", () => {
  const ids = [];
  beforeAll(async () => {
    for (const at of times(9, (index) => index)) {
      const fields = { forum: `forum${at % 3}`, publishedAt: minute(at) };
      ids.unshift((await makeThread(admin, 0, fields)).id);
    }
    await runJobs();
  });

  test("are ordered by activity, date or heat, and have the items of their own forums", async () => {
    await admin.post({ threadId: ids[7] });
    await addLikes(
      admin,
      ids[8],
      times(9, (fan) => `fan${fan}`),
    );
    await runJobs();
    await runJobs();

    expect(await anonymous.walk("/threads", { limit: 2 })).toEqual([
      ids[7],
      ...ids.slice(0, 7),
      ids[8],
    ]);
    expect(await anonymous.walk("/threads", { order: "newest" })).toEqual(ids);
    expect(await anonymous.walk("/threads", { order: "hot" })).toEqual([
      ids[8],
      ids[7],
      ...ids.slice(0, 7),
    ]);
    const [first] = (await anonymous.get("/forums/forum1/threads")).items;
    expect((await anonymous.get("/threads")).items[0]).toEqual(first);
  });

  test.for(ORDERS)(
    "are each seen once by %s, while threads start, rise, move and go",
    async (order) => {
      const before = await anonymous.walk("/threads", { order });
      const first = await anonymous.get("/threads", { order, limit: 2 });
      const started = await makeThread(admin, 0, { publishedAt: minute(3.5) });
      await admin.post({ threadId: before.at(-1) });
      await admin.send("PATCH", `/threads/${before[3]}`, { forum: started.forum });
      for (const post of await anonymous.walk(`/threads/${before[4]}/posts`))
        await admin.remove(post);
      await runJobs();

      const rest = await anonymous.get("/threads", { cursor: first.next });
      expect([...idsOf(first), ...idsOf(rest)]).toEqual(before);
      expect(rest.items.slice(1, 3)).toMatchObject([
        { value: { forum: started.forum } },
        { state: "gone" },
      ]);
      expect(await anonymous.walk("/threads", { order, since: first.pin })).toEqual([started.id]);
      expect((await anonymous.walk("/threads", { order })).sort()).toEqual(
        before.with(4, started.id).sort(),
      );
      expect(await findFaults()).toEqual([]);
    },
  );

  test("are checked, and put back by a repair", async () => {
    const read = () => Promise.all(ORDERS.map((order) => anonymous.walk("/threads", { order })));
    const before = await read();
    const lost = sql`select id from lists where name like 'threads%'`;
    for (const table of ["entries", "slices"])
      await rows(sql`delete from ${sql.raw(table)} where list in (${lost})`);
    await rows(sql`update lists set size = 0, version = version + 1 where id in (${lost})`);

    expect(await findFaults({ repair: true })).toHaveLength(before.flat().length);
    expect(await read()).toEqual(before);
  });
});

describe("a last post", () => {
  const ofThread = async (viewer, { id }) => (await viewer.get(`/threads/${id}`)).thread.lastPost;
  const ofForum = async (viewer, { forum }) =>
    (await viewer.get(`/forums/${forum}`)).forum.lastPost;

  test("names its author as a thread does, and is never a draft or a removed post", async () => {
    const [thread, ada] = [await makeThread(admin, 1), await newPerson()];
    await ada.send("PUT", "/me/avatar", await picture().png().toBuffer());
    const { post } = await ada.send("POST", "/posts", { threadId: thread.id, body: "Last" });
    await ada.post({ threadId: thread.id, draft: true });
    await admin.send("POST", `/posts/${await ada.post({ threadId: thread.id })}/take-down`, {});

    const { id, author, publishedAt } = post;
    const title = `About ${thread.ref}`;
    expect(await ofThread(ada, thread)).toEqual({ id, author });
    expect(await ofForum(anonymous, thread)).toEqual({
      id,
      author,
      publishedAt,
      title,
      threadId: thread.id,
    });

    await ada.send("DELETE", "/me", { handle: ada.handle });
    for (const read of [ofThread, ofForum])
      expect((await read(anonymous, thread)).id).toBe(thread.ids[1]);
  });

  test("is null in a forum that has no thread left, even before a job has run", async () => {
    const thread = await makeThread(admin, 0);
    await admin.remove(thread.id);
    expect(await ofForum(anonymous, thread)).toBeNull();
  });

  test.for(["mute", "block"])(
    "is hidden by a %s, and the forum then shows another thread",
    async (tie) => {
      const [reader, pest] = [await newPerson(), await newPerson()];
      const quiet = await makeThread(admin, 1);
      const answered = await makeThread(admin, 0, { forum: quiet.forum });
      await pest.post({ threadId: answered.id });
      const started = await makeThread(admin, 0, { forum: quiet.forum, opener: pest.handle });
      const last = await admin.post({ threadId: started.id });
      await (tie === "mute" ? reader.relate("PUT", tie, pest) : pest.relate("PUT", tie, reader));
      await runJobs();

      expect(await ofThread(reader, answered)).toBeNull();
      expect((await ofForum(reader, quiet)).id).toBe(quiet.ids[1]);
      expect((await ofForum(anonymous, quiet)).id).toBe(last);
      expect((await reader.get("/threads", { limit: 2 })).items).toMatchObject([
        { id: started.id, state: "hidden" },
        { value: { id: answered.id, lastPost: null } },
      ]);
    },
  );
});

describe("a profile", () => {
  test("lists the public threads that its account started, and keeps the slot of one that goes", async () => {
    const ada = await newPerson();
    const path = `/users/${ada.handle}/threads`;
    const start = (at) => makeThread(admin, 0, { opener: ada.handle, publishedAt: minute(at) });
    const [old, recent] = [await start(1), await start(2)];
    await ada.post({ threadId: (await makeThread(admin, 0)).id });
    await ada.send("POST", `/forums/${old.forum}/threads`, { title: "A", body: "B", draft: true });
    const first = await ada.get(path, { limit: 1 });
    await ada.remove(old.id);
    const late = await start(0);
    await runJobs();

    expect(idsOf(first)).toEqual([recent.id]);
    expect((await ada.get(path, { cursor: first.next })).items).toMatchObject([
      { id: old.id, state: "gone" },
    ]);
    expect(await anonymous.walk(path)).toEqual([recent.id, late.id]);
  });

  test("lists the public posts that have media now, whatever their kind", async () => {
    const ada = await newPerson();
    const path = `/users/${ada.handle}/media`;
    const media = [{ id: (await upload(ada)).id }];
    const [plain, thread] = [await ada.post({}), await makeThread(admin, 0)];
    const ids = [];
    for (const fields of [{}, { threadId: thread.id }, { parentId: plain }])
      ids.unshift(await ada.post({ ...fields, media }));
    await ada.post({ media, draft: true });
    const { pin } = await ada.get(path);
    expect(await ada.walk(path)).toEqual(ids);

    await ada.send("PATCH", `/posts/${plain}`, { body: "With", media });
    await ada.send("PATCH", `/posts/${ids[2]}`, { body: "Without", media: [] });
    await ada.remove(ids[0]);
    expect(await anonymous.walk(path)).toEqual([ids[1], plain]);
    expect(await anonymous.walk(path, { pin, limit: 1 })).toEqual(ids);
    expect(await anonymous.walk(path, { since: pin })).toEqual([plain]);

    await ada.send("DELETE", "/me", { handle: ada.handle });
    await runJobs();
    expect(await findFaults()).toEqual([]);
  });
});
