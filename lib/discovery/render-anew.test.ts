import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { rows } from "@/lib/platform/postgres/database";
import { actAs, anonymous } from "@/test/api";
import { findFaults, runJobs, setUpSite } from "@/test/site";
import { renderNextPosts, resumeRendering } from "./render-anew";

setUpSite({ redis: false });

test("old posts get today's rendering, tags and words in steps, quietly, and are found meanwhile", async () => {
  const [ada, bo] = [await actAs("ada"), await actAs("bo")];
  const ids = [
    await ada.post({ body: "Old" }),
    await ada.post({ body: "Old" }),
    await ada.post({ body: "Old" }),
  ];
  await runJobs();
  // As version 1 stored them.
  await rows(
    sql`update posts set body = '@bo Łódź 電腦 #Café', html = '<p>@bo Łódź 電腦 #Café</p>', tags = '{café}'`,
  );
  await rows(sql`update search_index set words = $$'łodz':2 '電腦':3 '腦':4$$`);
  await findFaults({ repair: true });
  await rows(sql`insert into settings values ('rendering-due', '{}')`);
  const found = async () => {
    const lists = [...["Łódź 電腦", "lodz 电脑"].map((q) => `/search?q=${q}`), "/tags/cafe/posts"];
    return Promise.all(lists.map(async (path) => (await anonymous.get(path)).items.length));
  };
  expect(await found()).toEqual([3, 0, 0]);

  await renderNextPosts(1);
  expect([await found(), await findFaults()]).toEqual([[3, 1, 1], []]);
  await resumeRendering();
  await runJobs();
  expect([await found(), await findFaults(), await renderNextPosts()]).toEqual([
    [3, 3, 3],
    [],
    false,
  ]);

  const { post } = await anonymous.get(`/posts/${ids[0]}`);
  expect(post).toMatchObject({
    version: 1,
    editedAt: null,
    html: expect.stringContaining('href="/u/bo"'),
  });
  expect((await anonymous.get("/tags")).tags).toEqual([{ tag: "café", posts: 3 }]);
  expect(await bo.walk("/me/notifications")).toEqual([]);
});
