// Reads the JSON and CSV files of weibo-crawler and weiboSpider. Each of the four names its fields differently.
import { basename, dirname, join, parse } from "node:path";
import { groupBy } from "@/lib/platform/collections";
import { refuseAt } from "@/lib/transfer/records/refuse-at";
import { dateColumn, type DateColumn } from "../files/dates";
import { filesBeside, filesUnder } from "../files/folders";
import { findHeader, readCsv, type CsvRow, type IsHeader } from "../files/read-csv";
import { readFirst, readJson } from "../files/read-json";
import { CSV, peekText } from "../files/read-text";
import type { Format, ReadOptions } from "../format";
import { htmlToMarkdown } from "../html-to-markdown";
import { authorFrom, countFrom } from "../names";
import { linkTo, paragraphs, quoted, textToMarkdown } from "../text-to-markdown";
import { recordsOf, type ArchivePost, type Owner } from "./archive";
import { numberOf, watchRounding } from "./weibo-ids";

const ZONE = "Asia/Shanghai";
/** What weiboSpider writes for a field with no value. */
const NONE = "无";

const FIELDS = {
  id: ["id", "微博id"],
  text: ["text", "content", "正文", "微博正文"],
  date: ["full_created_at", "created_at", "publish_time", "完整日期", "日期", "发布时间"],
  pictures: ["pics", "original_pictures", "原始图片url"],
  video: ["video_url", "视频url", "微博视频url"],
  article: ["article_url", "头条文章url"],
  likes: ["attitudes_count", "up_num", "点赞数"],
  reposts: ["reposts_count", "retweet_num", "转发数"],
};
const REPOSTED = {
  author: ["retweet.screen_name", "源用户昵称"],
  text: ["retweet.text", "源微博正文"],
  pictures: ["retweet.pics", "retweet_pictures", "源微博原始图片url", "被转发微博原始图片url"],
};

const REQUIRED = ["id", "text", "date"] as const;
const missingFrom = (names: string[]): (typeof REQUIRED)[number][] =>
  REQUIRED.filter((field) => !FIELDS[field].some((name) => names.includes(name)));
/** A header that lacks one column is still recognised, so that the refusal can name that column. */
const isNearlyHeader: IsHeader = (names) =>
  names.some((name) => name.endsWith("正文")) && missingFrom(names).length <= 1;
const isHeader: IsHeader = (names) => isNearlyHeader(names) && missingFrom(names).length === 0;
const isJson = (start: string): boolean => /^\s*\{/.test(start) && /"weibo"\s*:\s*\[/.test(start);

export const weiboFormat: Format = {
  name: "weibo",
  recognises: (start, startAsCsv) =>
    isJson(start) || findHeader(startAsCsv, isNearlyHeader) !== undefined,

  async *read(paths, options) {
    const owned: { path: string; owner: Owner }[] = [];
    for (const path of paths) owned.push({ path, owner: await readOwner(path) });
    const people = [...groupBy(owned, ({ owner }) => owner.stranger.origin).values()];
    if (options.as && people.length > 1)
      refuseAt(
        basename(paths[0]),
        `there are files of ${people.length} users here, and all would go to one account. Import one at a time`,
      );

    for (const files of people) {
      async function* posts(): AsyncGenerator<ArchivePost> {
        for (const { path } of files) yield* readPosts(path, options);
      }
      for (const { owner } of files.slice(0, 1))
        yield* recordsOf("weibo", posts(), () => owner, options);
    }
  },
};

async function* readRows(path: string): AsyncGenerator<CsvRow> {
  if (isJson(await peekText(path))) {
    for await (const { value, at } of readJson(path, "$.weibo.*")) yield rowOf(value, at);
    return;
  }
  const start = await peekText(path, CSV);
  const header = findHeader(start, isHeader) ?? findHeader(start, isNearlyHeader);
  const [missing] = header ? missingFrom(header.names) : [];
  if (missing)
    refuseAt(
      basename(path),
      `it has no ${missing} column. Name it one of: ${FIELDS[missing].join(", ")}`,
    );
  yield* readCsv(path, isHeader, { needsSeveralCells: true });
}

function rowOf(object: unknown, at: string): CsvRow {
  function valueAt(name: string): string {
    const value = name
      .split(".")
      .reduce((it, key) => (it as Record<string, unknown> | null)?.[key], object);
    if (typeof value === "number")
      return Number.isSafeInteger(value) ? String(value) : value.toExponential();
    return typeof value === "string" ? value.trim() : "";
  }
  return { at, cell: (...names) => names.map(valueAt).find(Boolean) ?? "" };
}

const idOf = (cell: CsvRow["cell"]): string => cell(...FIELDS.id).replaceAll(/^['=]|"/g, "");

async function* readPosts(path: string, options: ReadOptions): AsyncGenerator<ArchivePost> {
  const dates = dateColumn(options.timezone ?? ZONE);
  const rounding = watchRounding();
  for await (const { at, cell, isStray } of readRows(path)) {
    if (isStray) continue;
    dates.learn(cell(...FIELDS.date));
    rounding.note(idOf(cell), cell(...FIELDS.text), at);
  }
  rounding.refuseIfRounded();
  const downloads = await readDownloads(dirname(path));

  for await (const row of readRows(path)) {
    const post = await options.readItem(row.at, () => postFrom(row, dates, downloads, options));
    if (post) yield post;
  }
}

function postFrom(
  { at, cell, isStray }: CsvRow,
  dates: DateColumn,
  downloads: Map<string, string[]>,
  options: ReadOptions,
): ArchivePost {
  if (isStray) refuseAt(at, "the row has only one cell, so it is not a post");
  const id = idOf(cell);
  const number = numberOf(id, cell("bid"), at);
  const time = dates.read(cell(...FIELDS.date), at);
  const urls = (names: string[]): string[] =>
    cell(...names)
      .split(/,(?=\s*https?:)/)
      .map((url) => url.trim())
      .filter((url) => url && url !== NONE);
  const pictures = (names: string[]): string =>
    urls(names)
      .map((url, index) => linkTo(url, `${index + 1}`, { isImage: true }))
      .join(" ");
  const links = (names: string[], label: string): string =>
    urls(names)
      .map((url) => linkTo(url, label))
      .join(" ");

  const files = downloads.get(id) ?? [];
  const hasVideo = files.some((file) => file.endsWith(".mp4"));
  const hasPictures = files.some((file) => !file.endsWith(".mp4"));
  if (!hasPictures) options.warn("missing_file", urls(FIELDS.pictures).length);

  const original =
    cell(...REPOSTED.text) &&
    `${textToMarkdown(`@${cell(...REPOSTED.author)}：`)}${textOf(cell(...REPOSTED.text), at)}`;
  const reposted = paragraphs(original, pictures(REPOSTED.pictures));
  const body = paragraphs(
    textOf(cell(...FIELDS.text), at),
    links(FIELDS.article, "头条文章"),
    !hasPictures && pictures(FIELDS.pictures),
    !hasVideo && links(FIELDS.video, "视频"),
    reposted && quoted(reposted),
  );
  const [likes, reposts] = [FIELDS.likes, FIELDS.reposts].map((names) =>
    countFrom(cell(...names).replaceAll(/[,.\s](?=\d{3}\b)/g, "")),
  );
  return {
    at,
    ref: number,
    number,
    time,
    body,
    likes,
    reposts,
    media: files.map((path) => ({ path })),
  };
}

/** weibo-crawler can be told to keep the HTML. */
function textOf(text: string, at: string): string {
  return /<br ?\/>|<a\s[^>]*href=[^>]*>.*<\/a>|<span class=/.test(text)
    ? htmlToMarkdown(text, at)
    : textToMarkdown(text);
}

/** The downloaded files, keyed by the post id in their names: 4466 for 20200131_4466_2.jpg. */
async function readDownloads(folder: string): Promise<Map<string, string[]>> {
  const all = await Promise.all(["img", "video"].map((name) => filesUnder(join(folder, name))));
  return groupBy(all.flat(), (path) => /^\d{8}T?_([A-Za-z\d]+)/.exec(basename(path))?.[1] ?? "");
}

/** A CSV is named after its user's id. The user's name is in users.csv, in the folder above. */
async function readOwner(path: string): Promise<Owner> {
  const from = (id: string, name: string, bio: string): Owner => ({
    ...authorFrom(`weibo:${id}`, name, `weibo${id}`, /^[\w -]+$/.test(name) ? name : ""),
    bio: textToMarkdown(bio),
    isUnnamed: name === "",
  });
  const { name: id } = parse(path);
  if (isJson(await peekText(path))) {
    const { cell } = rowOf((await readFirst(path, "$.user"))?.value, "");
    return from(cell("id") || id, cell("screen_name", "nickname"), cell("description"));
  }

  const isUsers: IsHeader = (names) => names.includes("用户id");
  const above = /^\d+$/.test(id) ? await filesBeside(dirname(path), /^users\.csv$/i) : [];
  for (const users of above) {
    for await (const { cell } of findHeader(await peekText(users, CSV), isUsers)
      ? readCsv(users, isUsers)
      : []) {
      if (cell("用户id") === id) return from(id, cell("昵称"), cell("简介"));
    }
  }
  return from(id, "", "");
}
