import { basename, dirname, join } from "node:path";
import { decodeHTMLStrict } from "entities";
import { z } from "zod";
import { groupBy } from "@/lib/platform/collections";
import { parseAt, refuseAt } from "@/lib/records/refuse-at";
import { filesBeside, filesUnder } from "../files/folders";
import { readFirst, readJson } from "../files/read-json";
import type { Format, ReadOptions } from "../format";
import { authorFrom } from "../names";
import { linkTo, paragraphs, textToMarkdown } from "../text-to-markdown";
import { recordsOf, type ArchivePost, type Owner } from "./archive";

const SHORT_LINK = /https?:\/\/t\.co\/\w+/g;
/** "Wed Oct 19 20:07:25 +0000 2022", or in the oldest archives "2012-10-19 20:07:25 +0000". */
const DATE = /^(\w{3} \w{3} \d\d [\d:]{8} [+-]\d{4} \d{4}|[\d-]{10} [\d:]{8} [+-]\d{4})$/;

const digits = z.string().regex(/^\d+$/, "must be a string of digits");
const text = z.string().nullish();
const mediaSchema = z.array(
  z.object({
    url: z.string(),
    media_url_https: text,
    expanded_url: text,
    type: text,
    ext_alt_text: text,
  }),
);
const editsSchema = z.object({ editTweetIds: z.array(z.string()).nullish() }).nullish();
const tweetSchema = z.object({
  id_str: digits,
  created_at: z.string(),
  full_text: text,
  text,
  in_reply_to_status_id_str: digits.nullish(),
  in_reply_to_screen_name: text,
  entities: z
    .object({
      urls: z.array(z.object({ url: z.string(), expanded_url: text })).nullish(),
      media: mediaSchema.nullish(),
    })
    .nullish(),
  extended_entities: z.object({ media: mediaSchema.nullish() }).nullish(),
  edit_info: z
    .object({ initial: editsSchema, edit: z.object({ editControlInitial: editsSchema }).nullish() })
    .nullish(),
});
const noteSchema = z.object({
  createdAt: z.string(),
  core: z.object({
    text: z.string(),
    urls: z.array(z.object({ shortUrl: text, expandedUrl: text })).nullish(),
  }),
});
const accountSchema = z.object({
  accountId: digits,
  username: z.string(),
  accountDisplayName: text,
});

type Tweet = z.output<typeof tweetSchema>;

interface Extras {
  /** By a tweet's id. */
  files: Map<string, string[]>;
  /** The whole text of the long tweets, by the second at which they were posted. */
  notes: Map<number, z.output<typeof noteSchema>["core"]>;
}

export const twitterFormat: Format = {
  name: "twitter",
  recognises: (start) =>
    /^\s*(window\.YTD\.tweets?\.part\d+|Grailbird\.data\.tweets_\w+)\s*=/.test(start),

  async *read(paths, options) {
    const [first] = paths;
    if (new Set(paths.map(dirname)).size > 1)
      refuseAt(basename(first), "there are tweets in several folders. Import one at a time");
    const parts = new Set([...paths, ...(await filesBeside(first, /^tweets?-part\d+\.js$/i))]);
    const extras = { files: await readFiles(dirname(first)), notes: await readNotes(first) };

    async function* posts(): AsyncGenerator<ArchivePost> {
      for (const part of parts) {
        for await (const { value, at } of readJson(part, "$.*")) {
          const tweet = parseAt(
            at,
            tweetSchema,
            (value as { tweet?: unknown } | null)?.tweet ?? value,
          );
          if (isSuperseded(tweet)) options.skip("superseded");
          else yield postFrom(tweet, at, extras, options);
        }
      }
      for (const path of await filesBeside(first, /^(community|twitter-circle)-tweet\b.*\.js$/i)) {
        const unread = readJson(path, "$.*");
        while (!(await unread.next()).done) options.skip("not_public");
      }
    }
    yield* recordsOf("twitter", posts(), (oldest) => readOwner(first, oldest), options);
  },
};

/** Each edit is a tweet of its own. */
function isSuperseded({ id_str: id, edit_info: edits }: Tweet): boolean {
  const versions = (edits?.initial ?? edits?.edit?.editControlInitial)?.editTweetIds ?? [];
  return versions.slice(0, -1).includes(id);
}

function postFrom(
  tweet: Tweet,
  at: string,
  { files, notes }: Extras,
  options: ReadOptions,
): ArchivePost {
  const { id_str: id, created_at: date, in_reply_to_status_id_str: answered } = tweet;
  const time = DATE.test(date) ? Date.parse(date) : NaN;
  if (Number.isNaN(time))
    refuseAt(at, `created_at: ${JSON.stringify(date)} is not like Wed Oct 19 20:07:25 +0000 2022`);

  const short = decodeHTMLStrict(
    tweet.full_text ?? tweet.text ?? refuseAt(at, "full_text: is required"),
  );
  const note = short.includes("…") ? notes.get(time / 1000) : undefined;
  const shown = tweet.extended_entities?.media ?? tweet.entities?.media ?? [];
  const targets = new Map([
    ...(tweet.entities?.urls ?? []).map((it) => [it.url, it.expanded_url] as const),
    ...(note?.urls ?? []).map((it) => [it.shortUrl, it.expandedUrl] as const),
    ...shown.map(({ url }) => [url, ""] as const),
  ]);
  const body = textToMarkdown(
    (note?.text ?? short).replaceAll(SHORT_LINK, (url) => targets.get(url) ?? url),
  );

  // An image's file ends as its URL does. A video's is named after one of its sizes.
  const own = files.get(id) ?? [];
  const videos = own.filter((path) => path.endsWith(".mp4"));
  const [media, links] = [[] as ArchivePost["media"], [] as string[]];
  for (const { type, media_url_https: picture, expanded_url: page, ext_alt_text: alt } of shown) {
    const isImage = (type ?? "photo") === "photo";
    const name = basename(picture ?? "");
    const path = isImage ? own.find((it) => it.endsWith(`-${name}`)) : videos.shift();
    if (path) media.push({ path, alt: alt ?? undefined });
    else
      links.push(
        isImage ? linkTo(picture ?? "", alt ?? name, { isImage }) : textToMarkdown(page ?? ""),
      );
    if (!path) options.warn("missing_file");
  }

  const author = encodeURIComponent(tweet.in_reply_to_screen_name ?? "i");
  const reply = answered && {
    replyTo: answered,
    replyToUrl: `https://x.com/${author}/status/${answered}`,
  };
  return {
    at,
    ref: id,
    number: id,
    time,
    body: paragraphs(body, links.join("\n")),
    media,
    ...reply,
  };
}

async function readFiles(folder: string): Promise<Extras["files"]> {
  const all = await Promise.all(
    ["tweets_media", "tweet_media"].map((name) => filesUnder(join(folder, name))),
  );
  return groupBy(all.flat(), (path) => basename(path).split("-", 1)[0] ?? "");
}

async function readNotes(beside: string): Promise<Extras["notes"]> {
  const notes: Extras["notes"] = new Map();
  for (const path of await filesBeside(beside, /^note-tweet(-part\d+)?\.js$/i)) {
    for await (const { value } of readJson(path, "$.*.noteTweet")) {
      const note = noteSchema.safeParse(value).data;
      if (note) notes.set(Math.floor(Date.parse(note.createdAt) / 1000), note.core);
    }
  }
  return notes;
}

/** Without its account's file, an archive is known by its first tweet. */
async function readOwner(beside: string, oldest: ArchivePost): Promise<Owner> {
  const found = await readFirst((await filesBeside(beside, /^account\.js$/i))[0], "$.*.account");
  if (!found)
    return { ...authorFrom(`twitter:first:${oldest.ref}`, undefined, "twitter"), isUnnamed: true };
  const { accountId, username, accountDisplayName } = parseAt(found.at, accountSchema, found.value);
  const bio = (
    await readFirst((await filesBeside(beside, /^profile\.js$/i))[0], "$.*.profile.description.bio")
  )?.value;
  return {
    ...authorFrom(`twitter:${accountId}`, accountDisplayName || username, "twitter", username),
    bio: typeof bio === "string" ? textToMarkdown(bio) : undefined,
  };
}
