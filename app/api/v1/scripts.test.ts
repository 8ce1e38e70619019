// Links, mentions, tags, direction and search, in many scripts.
import { beforeAll, expect, test } from "vitest";
import { actAs, anonymous } from "@/test/api";
import { findFaults, runJobs, setUpSite } from "@/test/site";

setUpSite({ redis: false });

// Each text is a sentence, with "…" where a link or a mention goes. `tags` and `words` are other ways to ask for it.
const SCRIPTS = [
  {
    name: "Polish",
    text: "Łódź ma … piękne ulice #Kraków",
    tag: "Kraków",
    tags: ["krakow"],
    words: ["lodz", "PIEKNE"],
  },
  {
    name: "German",
    text: "Die Straße … ist groß #Café",
    tag: "Café",
    tags: ["cafe", "CAFÉ"],
    words: ["strasse", "„ist groß“"],
  },
  {
    name: "Vietnamese",
    text: "Đà Nẵng … rất đẹp #ViệtNam",
    tag: "ViệtNam",
    tags: ["vietnam"],
    words: ["da nang", "đẹp".normalize("NFD")],
  },
  {
    name: "Turkish",
    text: "İstanbul … ılık #Işık",
    tag: "Işık",
    tags: ["isik"],
    words: ["istanbul", "ILIK"],
  },
  {
    name: "Greek",
    text: "Ο δρόμος … είναι εδώ #Ελλάς",
    tag: "Ελλάς",
    tags: ["ΕΛΛΑΣ"],
    words: ["ΔΡΟΜΟΣ"],
  },
  {
    name: "Cyrillic",
    text: "Ёлка … стоит #Москва",
    tag: "Москва",
    tags: ["москва"],
    words: ["елка"],
  },
  {
    name: "Armenian",
    text: "Բարեւ … աշխարհ #Երեւան",
    tag: "Երեւան",
    tags: ["երեւան"],
    words: ["ԱՇԽԱՐՀ"],
  },
  {
    name: "Hebrew",
    text: "… מה דעתך על Linux הַיּוֹם? #תנ״ך",
    tag: "תנ״ך",
    tags: ["תנך"],
    words: ["היום"],
    isRtl: true,
  },
  {
    name: "Arabic",
    text: "… مَرْحَبًا بالعـالم #أخبار",
    tag: "أخبار",
    tags: ["اخبار"],
    words: ["مرحبا", "بالعالم"],
    isRtl: true,
  },
  {
    name: "Persian",
    text: "… کتاب‌ها را #می‌خواهم",
    tag: "می‌خواهم",
    tags: ["میخواهم"],
    words: ["کتابها"],
    isRtl: true,
  },
  {
    name: "Devanagari",
    text: "नमस्ते … दुनिया #हिन्दी",
    tag: "हिन्दी",
    tags: [],
    words: ["दुनिया"],
    misses: ["दनय"],
  },
  { name: "Tamil", text: "வணக்கம் … உலகம் #தமிழ்", tag: "தமிழ்", tags: [], words: ["உலகம்"] },
  {
    name: "Thai",
    text: "ฉันชอบกินข้าวผัดมาก…ครับ #อาหาร",
    tag: "อาหาร",
    tags: [],
    words: ["ข้าวผัด"],
    misses: ["ขาวผัด"],
  },
  { name: "Khmer", text: "ខ្ញុំចូលចិត្តបាយ…ណាស់ #ខ្មែរ", tag: "ខ្មែរ", tags: [], words: ["ចូលចិត្ត"] },
  {
    name: "Chinese",
    text: "我的電腦…很好，今天#讀書#了",
    tag: "讀書",
    tags: [],
    words: ["电脑", "電腦", "脑"],
    misses: ["脑电"],
  },
  {
    name: "Japanese",
    text: "今日は…を見てください。今日は#キラキラ〜ン です",
    tag: "キラキラ〜ン",
    tags: ["ｷﾗｷﾗ～ﾝ"],
    words: ["ください"],
  },
  {
    name: "Japanese, wide sign",
    text: "これは…です ＃日本語",
    tag: "日本語",
    tags: [],
    words: ["これは"],
  },
  {
    name: "Korean",
    text: "여기…를 보세요 학교에서 #한국어",
    tag: "한국어",
    tags: [],
    words: ["학교"],
  },
  {
    name: "Emoji",
    text: "Lunch🍕👍🏽 … in C++ #noon",
    tag: "noon",
    tags: [],
    words: ["🍕", "👍", "c++"],
    misses: ["C#", "c"],
  },
];

let ada, bo;
beforeAll(async () => ([ada, bo] = [await actAs("ada"), await actAs("bo")]));

const linksIn = (html) =>
  [...html.matchAll(/<a [^>]*href="([^"]*)"[^>]*>([^<]*)</g)].map(([, href, text]) => [
    decodeURI(href),
    text,
  ]);

test.for(SCRIPTS)("$name", async ({ text, tag, tags, words, misses = [], isRtl }) => {
  const inserts = {
    "https://example.org/a": "https://example.org/a",
    "www.example.org": "https://www.example.org",
    "@bo": "/u/bo",
  };
  const body = Object.keys(inserts)
    .map((it) => text.replace("…", it))
    .join("\n\n");
  const { id, html } = (await ada.send("POST", "/posts", { body })).post;
  await runJobs();

  const tagLink = [`/tags/${tag.toLowerCase()}`, expect.stringMatching(`^[#＃]${tag}#?$`)];
  expect(linksIn(html)).toEqual(
    Object.entries(inserts).flatMap(([written, href]) => [[href, written], tagLink]),
  );
  expect(html.match(/<p[^>]*>/g)).toEqual(Array(3).fill(isRtl ? '<p dir="rtl">' : "<p>"));
  expect((await bo.get("/me/notifications")).items[0].value).toMatchObject({
    kind: "mention",
    post: { id },
  });

  for (const name of [tag, ...tags]) {
    expect(await anonymous.walk(`/tags/${encodeURIComponent(name)}/posts`), name).toEqual([id]);
    expect((await anonymous.get("/tags", { prefix: name })).tags, name).toEqual([
      { tag: tag.toLowerCase(), posts: 1 },
    ]);
  }
  for (const q of [...words, ...misses]) {
    for (const order of ["newest", "relevance"])
      expect(await anonymous.walk("/search", { q, order }), q).toEqual(
        words.includes(q) ? [id] : [],
      );
  }
});

test("an address keeps a script that follows its slash, and only an account's handle is a link", async () => {
  const { html } = (
    await ada.send("POST", "/posts", { body: "https://example.org/wiki/東京2020年。@nobody_" })
  ).post;
  expect(linksIn(html)).toEqual(
    Array(1).fill(Array(2).fill("https://example.org/wiki/東京2020年")),
  );
  expect(await findFaults()).toEqual([]);
});

test("a limit counts what a person sees, up to a number of bytes", async () => {
  const problemOf = async (name) =>
    (await ada.call("PATCH", "/me", { body: { name } })).body.error?.message;
  expect(await problemOf("👨‍👩‍👧‍👦".repeat(15))).toBeUndefined();
  expect(await problemOf("कि".repeat(100))).toBeUndefined();
  expect(await problemOf("कि".repeat(101))).toBe("name: must be at most 100 characters");
  expect(await problemOf(`a${"\u0301".repeat(1000)}`)).toBe("name: must be at most 1600 bytes");
  const flags = (count) =>
    ada.call("POST", "/preview", {
      body: { body: `${"🇯🇵".repeat(999)}${"a".repeat(count - 999)}` },
    });
  expect([(await flags(32_000)).status, (await flags(32_001)).status]).toEqual([200, 400]);
});
