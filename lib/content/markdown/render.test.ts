import fc from "fast-check";
import { expect, test } from "vitest";
import { COSTLY_TEXTS } from "@/test/costly-texts";
import { excerptOf } from "./excerpt";
import { parseMarkdown, renderMarkdown, renderPost } from "./render";

test.for([
  ["<script>alert(1)</script>", "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>"],
  ["[x](javascript:alert(1))", "<p>[x](javascript:alert(1))</p>"],
  ["[x](JaVa&#x53;cript:alert(1))", "<p>[x](JaVaScript:alert(1))</p>"],
  ["![x](data:image/png;base64,AA)", "<p>![x](data:image/png;base64,AA)</p>"],
  [
    "<http://a.example/%00>",
    '<p><a href="http://a.example/%00" rel="nofollow ugc">http://a.example/\uFFFD</a></p>',
  ],
  ["[a]: http://a.example", "<pre>[a]: http://a.example</pre>"],
  ["one\ntwo", "<p>one<br>\ntwo</p>"],
  ["**「強調」**です", "<p><strong>「強調」</strong>です</p>"],
  ["# One\n###### Six", "<h2>One</h2>\n<h6>Six</h6>"],
  ["hello @_x_ there", '<p>hello <a class="mention" href="/u/_x_">@_x_</a> there</p>'],
  ["_@ada_", '<p><em><a class="mention" href="/u/ada">@ada</a></em></p>'],
  ["[@ada](/a)", '<p><a href="/a" rel="nofollow ugc">@ada</a></p>'],
  [
    "npm i @ada/core, @ada.example.social, @josé, \\@ada",
    "<p>npm i @ada/core, @ada.example.social, @josé, @ada</p>",
  ],
  [
    "(www.a.example/#b).",
    '<p>(<a href="https://www.a.example/#b" rel="nofollow ugc">www.a.example/#b</a>).</p>',
  ],
  [
    "```js\nlet a = '<b>'\n```",
    `<pre><code class="language-js"><span class="c-keyword">let</span> a = <span class="c-string">'&lt;b&gt;'</span>\n</code></pre>`,
  ],
  ["```klingon\n<b>\n```", '<pre><code class="language-klingon">&lt;b&gt;\n</code></pre>'],
  [":::", "<p>:::</p>"],
  ["see setup.py", "<p>see setup.py</p>"],
  [
    "https://a.example/x",
    '<p><a href="https://a.example/x" rel="nofollow ugc">https://a.example/x</a></p>',
  ],
  [
    "![a <b>](https://a.example/i.png)",
    '<p><a class="image" href="https://a.example/i.png" rel="nofollow ugc">a &lt;b&gt;</a></p>',
  ],
  [
    "[![a](/i.png)](/to)",
    '<p><a href="/to" rel="nofollow ugc"><span class="image">a</span></a></p>',
  ],
])("%j renders as %s", ([markdown, html]) => {
  expect(renderMarkdown(markdown)).toBe(html);
});

test.for(["ragged tables", "a long link cited many times", "short tags that grow when folded"])(
  "%s: shown as written, instead of growing manyfold",
  (name) => {
    expect(renderMarkdown(COSTLY_TEXTS[name])).toBe(`<pre>${COSTLY_TEXTS[name]}</pre>`);
  },
);

test.for([
  ["::: warning one\n::: warning two\nsecret\n:::\nsecret\n:::\nopen", "one open"],
  ["::: spoiler ending\nsecret", "ending"],
  [":::CW food\n- secret\n:::\nopen", "CW food open"],
  ["::: warning code\n```\n:::\n```\nsecret\n:::\nopen", "code open"],
  [":::: warning long\n:::\nsecret\n::::\nopen", "long open"],
  ["> ::: quote\n> secret\n\nopen", "… open"],
])("of %j, a reader first sees %j", ([markdown, seen]) => {
  const html = renderMarkdown(markdown);
  expect([excerptOf(html), html.match(/secret/g).length]).toEqual([
    seen,
    markdown.match(/secret/g).length,
  ]);
  expect(html.split("<details").length).toBe(html.split("</details>").length);
});

test("each block has its own direction, and a text without a right-to-left script has none", () => {
  const directions = (markdown) =>
    [...renderMarkdown(markdown).matchAll(/<(\w+)[^>]* dir="(\w+)"/g)].map(
      ([, tag, dir]) => `${tag} ${dir}`,
    );
  expect(directions("Hello\n\n> مرحبا\n\n- שלום\n- Hi\n\nhttps://a.example `ls` سلام")).toEqual([
    ...["p ltr", "blockquote rtl", "p rtl", "ul rtl", "li rtl", "li ltr", "p rtl"],
  ]);
  expect(directions("Hello\n\n- 你好")).toEqual([]);
});

test("ragged tables are given up while they are parsed, and a full one is not", () => {
  expect(parseMarkdown(COSTLY_TEXTS["ragged tables"])).toBeUndefined();
  expect(renderMarkdown(COSTLY_TEXTS["a wide table"])).toMatch(/^<table>/);
});

test("a tag that would fold into hundreds of letters stays text", () => {
  const body = COSTLY_TEXTS["tags that grow when folded"];
  expect(renderPost(body)).toEqual({ html: `<p dir="rtl">${body.trim()}</p>`, tags: [] });
});

test("text that is nested too deeply for the parser is not lost", () => {
  expect(renderMarkdown(`${">".repeat(150)} deep`)).toContain("deep");
});

test("long Markdown of repeated fragments stays within the limits on tokens and on HTML", () => {
  const pieces = [
    ...[
      "|a",
      "|-",
      "|:-:",
      "|",
      "a\n",
      "\n",
      "\n\n",
      " ",
      "- ",
      "> ",
      "1. ",
      "# ",
      "=",
      "`",
      "*",
      "~~",
    ],
    ...["[a]", "[a]: /", "![", "](", ")", '"', "<", "&", "\\", "\x01", "::: quote\n", ":::\n"],
    ...["#", "#a", "ﷺ", "中", "http://a.example/", "a@b.example"],
  ];
  const fragment = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 3 });
  const run = fc
    .tuple(fragment, fc.integer({ min: 1, max: 600 }))
    .map(([parts, count]) => parts.join("").repeat(count));
  const table = fc
    .tuple(fc.integer({ min: 1, max: 200 }), run)
    .map(([width, rows]) => `${"|a".repeat(width)}\n${"|-".repeat(width)}\n${rows}`);
  const block = fc
    .array(fc.oneof(run, run, table), { minLength: 1, maxLength: 4 })
    .map((runs) => runs.join("\n"));
  const countTokens = (tokens) =>
    tokens.reduce((sum, { children }) => sum + 1 + countTokens(children ?? []), 0);

  const outcomes = new Set();
  fc.assert(
    fc.property(block, (text) => {
      const body = `${text}\n\n`.repeat(8).slice(0, 8000);
      const tokens = parseMarkdown(body);
      outcomes.add(tokens ? "parsed" : "given up");
      expect(countTokens(tokens ?? [])).toBeLessThanOrEqual(4 * body.length + 100);
      expect(renderMarkdown(body).length).toBeLessThanOrEqual(40 * body.length + 1000);
    }),
    { seed: Number(process.env.SEED ?? 1), numRuns: 150 },
  );
  expect(outcomes.size).toBe(2);
});

test("no mix of markup yields a tag, an attribute or a link that Markdown should not make", () => {
  const pieces = [
    "<script>",
    "<img src=x onerror=y>",
    "[",
    "](",
    "![",
    ")",
    '"',
    "'",
    "<",
    ">",
    "`",
    "```",
    "\n",
    " ",
    "*",
    "|",
    "-",
    "javascript:",
    "java\tscript:",
    "&#106;",
    "https://a.example/",
    "x",
    "\\",
  ];
  const safeTag =
    /^<\/?(p|br|hr|em|strong|s|code|pre|blockquote|[ou]l|li|h\d|a|span|table|thead|tbody|tr|t[hd])( (href|rel|title|class|start|style)="[^"<>]*")*>$/;
  const property = fc.property(
    fc.array(fc.constantFrom(...pieces), { maxLength: 30, size: "max" }),
    (parts) => {
      const html = renderMarkdown(parts.join(""));
      for (const tag of html.match(/<[^>]*>/g) ?? []) expect(tag).toMatch(safeTag);
      for (const [, href] of html.matchAll(/href="([^"]*)"/g)) {
        expect(URL.parse(href, "https://site.example")?.protocol ?? "https:").toMatch(
          /^(https?|mailto):$/,
        );
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
