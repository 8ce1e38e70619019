import { expect, test } from "vitest";
import { recordQueries } from "@/lib/platform/postgres/record-queries";
import { actAs } from "@/test/api";
import { addPosts, minute } from "@/test/content";
import { setUpSite } from "@/test/site";
import { siteFigures } from "./site-figures";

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
