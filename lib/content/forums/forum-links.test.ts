import { expect, test } from "vitest";
import { ANONYMOUS } from "@/lib/accounts/viewer";
import { recordQueries } from "@/lib/platform/postgres/record-queries";
import { actAs } from "@/test/api";
import { minute, times } from "@/test/content";
import { setUpSite, stopRememberedFromExpiring } from "@/test/site";
import { listForumLinks } from "./forum-links";

setUpSite({ redis: false });

test("the links to forums come from memory, and show each change at once", async () => {
  const admin = await actAs("admin", "admin");
  stopRememberedFromExpiring();
  const [one, again] = [
    await listForumLinks(ANONYMOUS),
    await recordQueries(() => listForumLinks(ANONYMOUS)),
  ];
  expect([one, again.queries]).toEqual([[], []]);

  await admin.send("POST", "/forums", { slug: "talk" });
  expect(await listForumLinks(ANONYMOUS)).toEqual([{ slug: "talk", name: "talk" }]);
  await admin.send("PATCH", "/forums/talk", { name: "Talk" });
  expect(await listForumLinks(ANONYMOUS)).toEqual([{ slug: "talk", name: "Talk" }]);
  await admin.send("DELETE", "/forums/talk");
  expect(await listForumLinks(ANONYMOUS)).toEqual([]);

  await admin.ingest(
    times(31, (at) => ({ type: "forum", slug: `f${at}`, createdAt: minute(-at) })),
  );
  expect((await listForumLinks(ANONYMOUS)).map(({ slug }) => slug)).toEqual(
    times(30, (at) => `f${30 - at}`),
  );
});
