import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { rows } from "@/lib/platform/postgres/database";
import { recordQueries } from "@/lib/platform/postgres/record-queries";
import { actAs } from "@/test/api";
import { addPosts, minute } from "@/test/content";
import { setUpSite } from "@/test/site";
import { countFigures, siteFigures } from "./site-figures";

setUpSite({ redis: false });

test("the figures count what is public, with the tags of the last week, and are then reused", async () => {
  const admin = await actAs("admin", "admin");
  await addPosts(admin, [
    { author: "ada", body: "#old", publishedAt: minute(1) },
    { author: "ada", body: "#a #b #c #d #e #f" },
    { author: "ada", body: "#f" },
  ]);
  await admin.post({ body: "#e", draft: true });
  await admin.send("DELETE", `/posts/${await admin.post({ body: "#e" })}`);

  const tags = [..."fabcd"].map((tag) => ({ tag, posts: tag === "f" ? 2 : 1 }));
  expect(await siteFigures()).toEqual({ posts: 3, members: 2, tags });
  expect((await recordQueries(siteFigures)).queries).toEqual([]);
});

test("past 20,000, a count is estimated", async () => {
  await rows(sql`
    insert into accounts (id, handle, name) select id, 'a' || id, 'A' from generate_series(1, 22000) as id`);
  await rows(sql`analyze accounts`);
  expect((await countFigures()).members).toBeCloseTo(22_000, -3);
});
