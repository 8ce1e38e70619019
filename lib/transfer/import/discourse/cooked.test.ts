import { expect, test } from "vitest";
import { renderPost } from "@/lib/content/markdown/render";
import { uploadPath } from "@/test/discourse/topics";
import { addressesOf } from "./addresses";
import { cookedConverter } from "./cooked";
import { forumAddressSchema } from "./forum-address";
import { markdownFor } from "./post-text";

const convert = cookedConverter({
  addresses: addressesOf("https://forum.example", (topic) => topic === 7),
  handleOf: (name) => ({ ada: "ada", "bo.b": "bo_b" })[name.toLowerCase()],
});
const PICTURE = uploadPath("a", "png");
const title = (text) =>
  `<div class="title"><div class="quote-controls"></div><img class="avatar" src="/a.png"> ${text}</div>`;

test.for([
  [
    "an emoji",
    `<p>Hi <img src="/e.png" title=":slight_smile:" class="emoji" alt=":slight_smile:"></p>`,
    "Hi 🙂",
  ],
  ["a skin tone", `<img src="/e.png" title=":+1:t4:" class="emoji">`, "👍🏽"],
  ["an emoji that is text by default", `<img src="/e.png" title=":heart:" class="emoji">`, "❤️"],
  [
    "a forum's own emoji",
    `<img src="/e.png" title=":our_cat:" class="emoji emoji-custom">`,
    ":our_cat:",
  ],
  ["a mention", `<a class="mention" href="/u/bo.b">@Bo.B</a>`, "@bo_b"],
  ["a mention of somebody who has not come", `<a class="mention" href="/u/cy">@cy</a>`, "\\@cy"],
  [
    "a tag",
    `<a class="hashtag-cooked" data-type="tag" data-slug="how-to" href="/tag/how-to"><span>how-to</span></a>`,
    "#how_to",
  ],
  [
    "a word that is no tag",
    `<p><span class="hashtag">#include</span> and C#</p>`,
    "\\#include and C#",
  ],
  [
    "a link to a moved post",
    `<a href="http://forum.example/t/old-name/7/3?u=ada">see</a>`,
    "[see](</t/7/3>)",
  ],
  [
    "a link to a topic that has not come",
    `<a href="/t/other/8">see</a>`,
    "[see](<https://forum.example/t/other/8>)",
  ],
  ["a link to a category", `<a href="/c/help/5">Help</a>`, "[Help](</c/help/5>)"],
  ["a link that would run a script", `<a href="javascript:alert(1)">see</a>`, "see"],
  [
    "a link to another site's topic",
    `<a href="https://other.example/t/x/7">see</a>`,
    "[see](<https://other.example/t/x/7>)",
  ],
  [
    "a quote",
    `<aside class="quote" data-username="bo.b" data-post="2" data-topic="7">${title("Bo:")}<blockquote><p>One</p><p>Two</p></blockquote></aside>`,
    "> [@bo\\_b](/t/7/2):\n> \n> One\n> \n> Two",
  ],
  [
    "a quote that names no post",
    `<aside class="quote">${title("ada:")}<blockquote>One</blockquote></aside>`,
    "> @ada:\n> \n> One",
  ],
  [
    "a quote of another topic",
    `<aside class="quote" data-post="1" data-topic="7">${title(`<a href="/t/x/7">Seven</a> <a class="badge-wrapper" href="/c/5">Help</a>`)}<blockquote>One</blockquote></aside>`,
    "> [**Seven**](</t/7>)\n> \n> One",
  ],
  [
    "code",
    `<pre><code class="lang-auto">#if a &lt; b\n  @x</code></pre><pre><code class="lang-cpp">f();</code></pre>`,
    "```\n#if a < b\n  @x\n```\n\n```cpp\nf();\n```",
  ],
  [
    "a onebox",
    `<aside class="onebox"><header class="source"><img class="site-icon" src="/i.png"><a href="https://a.example/b">a.example</a></header>
     <article><img class="thumbnail" src="/t.png"><h3><a href="https://a.example/b">B</a></h3><pre class="onebox"><code><ol><li>x\n</li><li>y</li></ol></code></pre></article></aside>`,
    "> [a.example](<https://a.example/b>)\n> \n> **[B](<https://a.example/b>)**\n> \n> ```\n> x\n> y\n> ```",
  ],
  [
    "a lightbox",
    `<div class="lightbox-wrapper"><a class="lightbox" href="//cdn.example${PICTURE}"><img src="/small.png" alt="A cat"><div class="meta"><span class="informations">9×9</span></div></a></div>`,
    `![A cat](<https://cdn.example${PICTURE}>)`,
  ],
  [
    "a video that has no text",
    `<div class="lazyYT" data-youtube-id="x_1" data-youtube-title="Demo"></div>`,
    "[▶ Demo](<https://www.youtube.com/watch?v=x_1>)",
  ],
  [
    "a frame",
    `<iframe src="https://a.example/w"></iframe>`,
    "[https://a.example/w](<https://a.example/w>)",
  ],
  [
    "details",
    `<details><summary> More</summary><p>Inside</p></details>`,
    "::: quote More\nInside\n:::",
  ],
  ["a spoiler", `<div class="spoiler"><p>Inside</p></div>`, "::: warning\nInside\n:::"],
  [
    "a table",
    `<div class="md-table"><table><thead><tr><th>A</th></tr></thead><tbody><tr><td>1</td></tr></tbody></table></div>`,
    "| A |\n| --- |\n| 1 |",
  ],
  [
    "BBCode and a checklist",
    `<p><span class="chcklst-box checked"></span> <span class="bbcode-b">Done</span></p>`,
    "☑ **Done**",
  ],
])("%s reads as it did", ([, cooked, markdown]) => {
  expect(convert(cooked, "post").markdown).toBe(markdown);
  expect(renderPost(markdown).tags).toEqual(markdown === "#how_to" ? ["how_to"] : []);
});

test("only the forum's own uploads are to be fetched", () => {
  const others = `<img src="https://blog.example/wp-content/uploads/a.png"><aside class="onebox"><img src="${uploadPath("b", "png")}">x</aside>`;
  const own = `<img src="${PICTURE}" alt="A"><a class="attachment" href="/uploads/short-url/x.pdf">Notes.pdf</a>`;
  expect(convert(others + own, "post").uploads).toEqual([
    { url: `https://forum.example${PICTURE}`, label: "A" },
    { url: "https://forum.example/uploads/short-url/x.pdf", label: "Notes.pdf" },
  ]);
});

test.for([
  [
    true,
    "_a_ [b](https://b.example) `<i>`",
    `<p><em>a</em> <a href="https://b.example">b</a> <code>&lt;i&gt;</code></p>`,
  ],
  [false, "<kbd>a</kbd>", "<p><kbd>a</kbd></p>"],
  [false, "[b]a[/b]", "<p><strong>a</strong></p>"],
  [false, ":)", `<img class="emoji" title=":smile:" src="/e.png">`],
  [false, "see #this", "<p>see #this</p>"],
  [false, "[it](https://forum.example/t/x/7)", `<a href="https://forum.example/t/x/7">it</a>`],
])("a source is kept only if it reads the same here: %s for %s", ([isKept, raw, cooked]) => {
  const converted = convert(cooked, "post");
  expect(converted.markdown).not.toBe(raw);
  expect(markdownFor({ raw, cooked }, converted)).toBe(isKept ? raw : converted.markdown);
});

test.for([
  ["https://Forum.example/", "https://forum.example"],
  [" https://forum.example/t/hello/7?u=ada ", "https://forum.example"],
  ["https://site.example/forum/latest", "https://site.example/forum"],
])("%s names the forum %s", ([typed, address]) => {
  expect(forumAddressSchema.parse(typed)).toBe(address);
});
