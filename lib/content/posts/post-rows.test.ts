import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { ANONYMOUS } from "@/lib/accounts/viewer";
import { transaction, tx } from "@/lib/platform/postgres/database";
import { recordQueries } from "@/lib/platform/postgres/record-queries";
import { actAs } from "@/test/api";
import { times, uniqueName } from "@/test/content";
import { newPerson } from "@/test/home";
import { hasPostgres } from "@/test/programs";
import { setUpSite } from "@/test/site";
import { findPostRows } from "./post-rows";

setUpSite({ redis: false });

const viewerOf = async (person) => (await person.get("/me")).account;
const withoutCaller = (rows) => rows.map((row) => ({ ...row, askedBy: undefined }));

test("readers who share a query each get what they would get alone", async () => {
  const [root, author] = [await actAs("root", "admin"), await newPerson()];
  const [fan, insider, muter] = [await newPerson(), await newPerson(), await newPerson()];
  const [group, forum] = [uniqueName("group"), uniqueName("forum")];
  await root.send("POST", "/groups", { slug: group, name: "A group" });
  await root.send("PUT", `/groups/${group}/members/${insider.handle}`);
  await root.send("POST", "/forums", { slug: forum, access: { read: [group] } });
  await fan.relate("PUT", "follow", author);
  await muter.relate("PUT", "mute", author);

  const poll = await author.post({ poll: { options: ["Tea", "Coffee"] } });
  const { thread } = await root.send("POST", `/forums/${forum}/threads`, { title: "A", body: "B" });
  const comment = await insider.post({ parentId: poll });
  const ids = [poll, await author.post({ audience: "followers" }), thread.id, comment];
  await fan.send("PUT", `/posts/${poll}/like`);
  await insider.send("PUT", `/posts/${poll}/vote`, { options: [1] });

  const viewers = [ANONYMOUS, ...(await Promise.all([fan, insider, muter, root].map(viewerOf)))];
  const reads = viewers.flatMap((viewer) => [
    () => findPostRows(viewer, ids, true),
    () => findPostRows(viewer, ["1"], true),
    () => findPostRows(viewer, [comment, poll], false),
  ]);
  const alone = [];
  for (const read of reads) alone.push(withoutCaller(await read()));
  const { result, queries } = await recordQueries(() => Promise.all(reads.map((read) => read())));

  expect(result.map(withoutCaller)).toEqual(alone);
  expect(queries).toHaveLength(2);
  const wholeReads = alone.filter((rows) => rows.length === ids.length);
  expect(new Set(wholeReads.map((rows) => JSON.stringify(rows))).size).toBe(viewers.length);
});

test("a shared query has a limit, and a bad id fails only its own reader", async () => {
  const id = await (await newPerson()).post({});
  const read = (ids) => findPostRows(ANONYMOUS, ids, false);
  const page = times(20, (at) => String(at + 1));
  const { queries } = await recordQueries(() => Promise.all(times(9, () => read(page))));
  expect(queries).toHaveLength(2);

  expect(await Promise.allSettled([read(["x"]), read([id])])).toMatchObject([
    { status: "rejected" },
    { value: [{ id }] },
  ]);
});

test.skipIf(!hasPostgres)(
  "a transaction's read shares no query with a reader beside it",
  async () => {
    const id = await (await newPerson()).post({});
    const read = async () => (await findPostRows(ANONYMOUS, [id], false))[0].version;
    let begin;
    const outside = new Promise((resolve) => (begin = resolve)).then(read);
    const inside = transaction(async () => {
      await tx().execute(sql`update posts set version = 2 where id = ${id}`);
      begin();
      return Promise.all([read(), outside]);
    });
    expect(await inside).toEqual([2, 1]);
  },
);
