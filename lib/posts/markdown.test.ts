import fc from "fast-check";
import { expect, test } from "vitest";
import { renderMarkdown } from "./markdown";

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

test.for([
  [
    "a long link cited many times",
    `[a]: http://a.example/${"x".repeat(16_000)}\n\n${"[a] ".repeat(3990)}`,
  ],
  ["a ragged table", `${"|a".repeat(250)}\n${"|-".repeat(250)}\n${"b\n".repeat(250)}`],
])("%s is shown as written, instead of growing a thousandfold", ([, body]) => {
  expect(renderMarkdown(body)).toBe(`<pre>${body}</pre>`);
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
