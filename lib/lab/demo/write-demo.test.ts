import { expect, test } from "vitest";
import { posts, replyQuotes } from "@/db/schema/posts";
import { db } from "@/lib/platform/postgres/database";
import { parseRecord } from "@/lib/transfer/records/record";
import { runJobs, setUpSite } from "@/test/site";
import { storePictures } from "./art/store-pictures";
import { DEMO_SOURCE, quoteOf } from "./fields";
import { writeDemo } from "./write-demo";

setUpSite({ redis: false });

function write(all) {
  const defaults = { type: "post", source: DEMO_SOURCE, author: "night_reader" };
  const records = all.map((fields) => parseRecord(fields, fields.ref, defaults));
  return writeDemo(records, storePictures(["hills-dawn"]), () => undefined);
}

test("a quote links to its post, a picture is attached, and a second fill adds nothing", async () => {
  const quote = quoteOf({ ref: "picture", author: "night_reader" }, "Hills");
  const records = [
    { type: "thread", ref: "thread", forum: "outdoors", title: "Walks", body: "Where?" },
    { ref: "picture", thread: "thread", body: "Hills", media: [{ file: "hills-dawn" }] },
    { ref: "quote", thread: "thread", body: `${quote}Lovely.` },
    { ref: "comment", parent: "quote", body: "Yes." },
  ];
  const postOf = await write(records);
  await write(records);
  await runJobs();

  const stored = await db().select().from(posts).orderBy(posts.id);
  expect(stored.map(({ ref }) => ref)).toEqual(["thread", "picture", "quote", "comment"]);
  expect(stored[1].media).toMatchObject([{ kind: "image", width: 1080, height: 720 }]);
  expect(await db().select().from(replyQuotes)).toMatchObject([
    { replyId: postOf("quote").id, quotedId: postOf("picture").id },
  ]);
});

test("a link to a post that never comes stops the fill", async () => {
  await expect(write([{ ref: "lost", body: "[Here](/p/ref:nothing)" }])).rejects.toThrow(
    "lost links to no post",
  );
});
