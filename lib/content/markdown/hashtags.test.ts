import { expect, test } from "vitest";
import { times } from "@/test/content";
import { renderPost } from "./render";

test.for([
  ["#Tea, (#cake) and **#more_tea**", ["tea", "cake", "more_tea"]],
  ["今天#读书#和#喝茶#ok #话题", ["读书", "喝茶", "话题"]],
  ["#ＡＢＣ #2024年 #café", ["abc", "2024年", "cafe"]],
  [
    "#Café #cafe #STRASSE #Straße #カフェ #カブェ #कल #काल",
    ["cafe", "strasse", "カフェ", "カブェ", "कल", "काल"],
  ],
  ["#tea· #a〜", ["tea", "a"]],
  ["C# and F#, C#和F#, room #12, a#b, &#x41;, \\#not", []],
  ["`#code` [#link](/a) https://example.com/#part\n\n    #include\n\n# Heading", []],
  [`#${"a".repeat(51)}`, []],
])("the tags of %j", ([body, tags]) => {
  expect(renderPost(body).tags).toEqual(tags);
});

test("a tag is a link to its list, and the text around it stays text", () => {
  expect(renderPost("<b>#读书#</b>").html).toBe(
    '<p>&lt;b&gt;<a class="tag" href="/tags/%E8%AF%BB%E4%B9%A6">#读书#</a>&lt;/b&gt;</p>',
  );
});

test("tags past the twentieth stay text", () => {
  const { html, tags } = renderPost(times(25, (index) => `#t${index}`).join(" "));
  expect([tags.length, html.match(/<a /g).length]).toEqual([20, 20]);
});
