import { expect, test } from "vitest";
import { renderMarkdown } from "@/lib/content/markdown/render";
import { htmlToMarkdown } from "./html-to-markdown";

const roundTrip = (html) =>
  renderMarkdown(htmlToMarkdown(html)).replaceAll(">\n", ">").replaceAll(' rel="nofollow ugc"', "");

test.for([
  "<p><strong>Bold</strong>, <em>slanted</em>, <s>struck</s> and <code>a * b</code></p>",
  '<p><a href="https://a.example/x_(y)">a link</a></p>',
  "<blockquote><p>Quoted</p><blockquote><p>twice</p></blockquote></blockquote>",
  "<pre><code>if (a &lt; b) {\n  ```\n}\n</code></pre>",
  "<ol><li>one</li><li>two</li></ol>",
  "<p>line<br>break</p>",
  "<p>1. no list, *no stress*, &lt;b&gt;, &amp;lt; and ~~no strike~~</p>",
  "<table><thead><tr><th>a</th><th>b</th></tr></thead><tbody><tr><td>x | y</td><td></td></tr></tbody></table>",
])("%s comes back as it was", (html) => {
  expect(roundTrip(html)).toBe(html);
});

test.for([
  ["<p>wrapped\nby hand</p>", "<p>wrapped by hand</p>"],
  ["<p>10<sup>-3</sup> CO<sub>2</sub> <sub>small print</sub></p>", "<p>10⁻³ CO₂ small print</p>"],
  ["<p>Press <kbd>Esc</kbd></p>", "<p>Press <code>Esc</code></p>"],
  ["<pre>bare\n  text</pre>", "<pre><code>bare\n  text\n</code></pre>"],
  ['<p><a href="/questions/tagged/x">x</a></p>', "<p>x</p>"],
  ["<p>Hi<script>alert(1)</script></p>", "<p>Hi</p>"],
  ['<title>Page</title><p>A <img alt="dot" src="data:image/png;base64,AAAA"></p>', "<p>A dot</p>"],
  [
    "<p>https://a.example/~x_y_z #on_off _plain_</p>",
    '<p><a href="https://a.example/~x_y_z">https://a.example/~x_y_z</a> <a class="tag" href="/tags/on_off">#on_off</a> _plain_</p>',
  ],
  [
    '<table><caption>Cap</caption><tr><th colspan="2">H</th></tr><tr><td>1</td><td>2</td></tr></table>',
    "<p>Cap</p><table><thead><tr><th>H</th><th></th></tr></thead><tbody><tr><td>1</td><td>2</td></tr></tbody></table>",
  ],
])("%j becomes %j", ([html, rendered]) => {
  expect(roundTrip(html)).toBe(rendered);
});
