import { sql } from "drizzle-orm";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { renderMarkdown } from "@/lib/content/markdown/render";
import { rows } from "@/lib/platform/postgres/database";
import { actAs } from "@/test/api";
import { setUpSite } from "@/test/site";
import { bodyColumn } from "./body";

setUpSite({ redis: false });

let ada;
beforeAll(async () => void (ada = await actAs("ada")));

const bodyOf = async (id) => (await ada.get(`/posts/${id}`)).post.body;
const isStored = async (id) =>
  (await rows(sql`select from posts where id = ${id} and body is not null`)).length > 0;

test.for([
  ["Two\nlines\n\nand 图书馆, *a* **b** `c`", false],
  ['1 < 2 & "3" > 0', false],
  ["@ada #tag https://example.org/?a=1&b=2 [a link](https://example.org/)", false],
  ["Before\n\n- one\n- two\n\nAfter\n\n- last", false],
  ["_Underscores_", true],
  ["Three\n\n\nbreaks", true],
  ["An &amp; entity", true],
  ["> A quotation", true],
])("%j is read as it was written, and stored apart: %s", async ([body, isApart]) => {
  const id = await ada.post({ body });
  expect([await bodyOf(id), await isStored(id)]).toEqual([body, isApart]);
});

test("a body outlasts a change of its HTML, and an edit replaces it", async () => {
  const id = await ada.post({ body: "The *first*" });
  await rows(sql`update posts set html = '<p>Rendered anew</p>' where id = ${id}`);
  expect([await bodyOf(id), await isStored(id)]).toEqual(["The *first*", true]);

  await ada.send("PATCH", `/posts/${id}`, { body: "The second" });
  expect([await bodyOf(id), await isStored(id)]).toEqual(["The second", false]);
  await ada.send("PATCH", `/posts/${id}`, { body: "The _third_" });
  expect(await bodyOf(id)).toBe("The _third_");
  expect(
    await rows(sql`select body from post_versions where post_id = ${id} order by number`),
  ).toEqual(["The *first*", "The second", "The _third_"].map((body) => ({ body })));
});

test("any text is read as it was written", async () => {
  const id = await ada.post({});
  const unit = fc.constantFrom(
    ...'a \n*_`<>&"\\[]()#@图',
    "- ",
    "\n\n",
    "&lt;",
    "<p>",
    "http://a.org",
  );
  await fc.assert(
    fc.asyncProperty(fc.string({ unit }), async (body) => {
      const written = await rows(sql`
          update posts set body = ${body}, html = ${renderMarkdown(body)} where id = ${id}
          returning ${bodyColumn} as body`);
      expect(written).toEqual([{ body }]);
    }),
  );
});
