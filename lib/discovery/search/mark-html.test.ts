import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { renderMarkdown } from "@/lib/content/markdown/render";
import { MAX_MARKED_MATCHES } from "@/lib/platform/limits";
import { actAs, anonymous } from "@/test/api";
import { setUpSite } from "@/test/site";
import { markHtml } from "./mark-html";
import { termsSchema } from "./terms";

const mark = (body, query) => markHtml(renderMarkdown(body), termsSchema.parse(query));
const bracketed = (html) => html.replaceAll("<mark>", "[").replaceAll("</mark>", "]");
const unmarked = (html) => html.replaceAll(/<\/?mark>/g, "");

test.for([
  ["I ride two Bikes.", "bike riding", "<p>I [ride] two [Bikes].</p>"],
  ["我在图书馆看书", "图书馆", "<p>我在[图书馆]看书</p>"],
  ["我在图书馆看书", "书", "<p>我在图[书]馆看[书]</p>"],
  ["哈哈哈哈。", "哈哈", "<p>[哈哈哈哈]。</p>"],
  ["\u{2F800}人", "丽", "<p>[\u{2F800}]人</p>"],
  ["red, then red **wine**", '"red wine"', "<p>red, then [red ]<strong>[wine]</strong></p>"],
  ["**re**ading", "read", "<p><strong>[re]</strong>[ading]</p>"],
  ["- red\n- wine", '"red wine"', "<ul>\n<li>[red]</li>\n<li>[wine]</li>\n</ul>"],
  ["R&D", '"r d"', "<p>[R&amp;D]</p>"],
  ['a < b & "c"', "lt amp quot p", "<p>a &lt; b &amp; &quot;c&quot;</p>"],
  ["<img src=x> `&lt;`", "img lt", "<p>&lt;[img] src=x&gt; <code>&amp;[lt];</code></p>"],
  [
    '[wine](https://wine.example "wine > href")',
    "wine href nofollow",
    '<p><a href="https://wine.example" title="wine &gt; href" rel="nofollow ugc">[wine]</a></p>',
  ],
])("in %j, a search for %s marks %j", async ([body, query, expected]) => {
  expect(bracketed(await mark(body, query))).toBe(expected);
});

test("a match in folded text is marked, and the fold stays closed", async () => {
  const html = await mark("::: warning The ending\nThe butler\n:::", "butler");
  expect(html).toMatch(/<details class="warning">.*<mark>butler<\/mark>.*<\/details>/s);
});

test("marking adds marks around text, and changes nothing else", async () => {
  const pieces = ["red", "wine", "amp", "图书", "书", " ", "\n", "\n\n", "**", "`", "- ", "> "];
  const more = ["&", "<", '"', "&amp;", "[red](/wine)", "#red", "\n|red|wine|\n|-|-|\n", "😀"];
  const body = fc.array(fc.constantFrom(...pieces, ...more), { size: "medium" });
  const check = async (parts) => {
    const html = await mark(parts.join(""), 'amp "red wine" 书 red');
    expect(unmarked(html)).toBe(renderMarkdown(parts.join("")));
    expect(html.replaceAll(/<mark>[^<>]+<\/mark>/g, "")).not.toMatch(/<\/?mark>/);
    expect(html).not.toMatch(/<[^>]*<|&\w*</);
  };
  await fc.assert(fc.asyncProperty(body, check), { numRuns: 500 });
});

test("only the first matches of a post are marked, and all of its text is kept", async () => {
  const body = "word ".repeat(3 * MAX_MARKED_MATCHES);
  const html = await mark(body, "word");
  expect(html.match(/<mark>/g)).toHaveLength(MAX_MARKED_MATCHES);
  expect(unmarked(html)).toBe(renderMarkdown(body));
});

describe("a post that is asked for with a query", () => {
  setUpSite();

  test("comes marked, and later comes unmarked without it", async () => {
    const ada = await actAs("ada");
    const path = `/posts/${await ada.post({ body: `${"Some hay. ".repeat(500)}A needle` })}`;
    const { post } = await anonymous.get(path, { q: "needles" });
    expect(post.html).toMatch(/A <mark>needle<\/mark><\/p>$/);
    expect((await anonymous.get(path)).post).toEqual({ ...post, html: unmarked(post.html) });
    expect((await anonymous.call("GET", `${path}?q=...`)).status).toBe(400);
  });
});
