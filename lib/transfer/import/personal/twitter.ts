import { basename, dirname, join } from "node:path";
import { z } from "zod";
import { groupBy } from "@/lib/platform/collections";
import { refuseAt } from "@/lib/transfer/records/refuse-at";
import { filesBeside, filesUnder } from "../files/folders";
import { readFirst, readJson } from "../files/read-json";
import type { Format, ReadOptions } from "../format";
import { itemParser } from "../item-parser";
import { authorFrom, storable } from "../names";
import { fileLabel, linkTo, paragraphs, textToMarkdown } from "../text-to-markdown";
import { recordsOf, type ArchivePost, type Owner } from "./archive";
import { notesNear, pairNotes, readNotes, wholeText, type Note } from "./twitter-notes";
import { digits, parseTweet, SHORT_LINK, type Tweet } from "./twitter-tweets";

const parseAccount = itemParser(({ optional }) =>
  z.object({ accountId: digits, username: z.string(), accountDisplayName: optional(z.string()) }),
);

/** The paths of the images and videos, by their tweet's id. */
type Files = Map<string, string[]>;

export const twitterFormat: Format = {
  name: "twitter",
  recognises: (start) =>
    /^\s*(window\.YTD\.tweets?\.part\d+|Grailbird\.data\.tweets_\w+)\s*=/.test(start),

  async *read(paths, options) {
    const [first] = paths;
    if (new Set(paths.map(dirname)).size > 1)
      refuseAt(basename(first), "there are tweets in several folders. Import one at a time");
    const parts = new Set([...paths, ...(await filesBeside(first, /^tweets?-part\d+\.js$/i))]);

    async function* posts(): AsyncGenerator<ArchivePost> {
      yield* readPosts(first, parts, options);
      for (const path of await filesBeside(first, /^(community|twitter-circle)-tweet\b.*\.js$/i)) {
        const unread = readJson(path, "$.*");
        while (!(await unread.next()).done) options.skip("not_public");
      }
    }
    yield* recordsOf("twitter", posts(), (oldest) => readOwner(first, oldest, options), options);
  },
};

async function* readPosts(
  first: string,
  parts: Set<string>,
  options: ReadOptions,
): AsyncGenerator<ArchivePost> {
  const [files, notes] = [await readFiles(dirname(first)), await readNotes(first, options)];
  // Tweets that may have a note wait until all of them are known, since they compete for the notes.
  const nearNotes: Tweet[] = [];
  for (const part of parts) {
    for await (const { value, at } of readJson(part, "$.*")) {
      const tweet = await options.readItem(at, () => parseTweet(value, at, options));
      if (!tweet) continue;
      if (notesNear(tweet, notes).length > 0) nearNotes.push(tweet);
      else if (isSuperseded(tweet)) options.skip("superseded");
      else yield postFrom(tweet, files, options);
    }
  }

  const paired = pairNotes(nearNotes, notes);
  for (const tweet of nearNotes) {
    const note = paired.get(tweet.id_str);
    // An earlier import may have given any tweet with an ellipsis the text of a note of its second.
    const mayBeWrong = tweet.shortText.includes("…");
    if (isSuperseded(tweet)) options.skip("superseded");
    else yield postFrom(tweet, files, options, { note, mayBeWrong });
  }
}

/** Whether a later edit replaces this tweet. The archive has each edit as a tweet of its own. */
function isSuperseded({ id_str: id, edit_info: edits }: Tweet): boolean {
  const versions = (edits?.initial ?? edits?.edit?.editControlInitial)?.editTweetIds ?? [];
  return versions.slice(0, -1).includes(id);
}

function postFrom(
  tweet: Tweet,
  files: Files,
  options: ReadOptions,
  { note, mayBeWrong }: { note?: Note; mayBeWrong?: boolean } = {},
): ArchivePost {
  const { at, time, id_str: id, in_reply_to_status_id_str: answered } = tweet;
  const { entities, extended_entities: extended } = tweet;
  const shown = extended?.media.length ? extended.media : (entities?.media ?? []);
  const targets = new Map([
    ...(entities?.urls ?? []).map((it) => [it.url, it.expanded_url] as const),
    ...(note?.core.urls ?? []).map((it) => [it.shortUrl, it.expandedUrl] as const),
    ...shown.map(({ url }) => [url, ""] as const),
  ]);
  const written = note ? wholeText(tweet, note) : tweet.shortText;
  const text = textToMarkdown(written.replaceAll(SHORT_LINK, (url) => targets.get(url) ?? url));

  // An image's file name ends with the name in its URL. A video's does not, so videos are taken in order.
  const own = files.get(id) ?? [];
  const videos = own.filter((path) => path.endsWith(".mp4"));
  const [media, links, fileLines] = [[] as ArchivePost["media"], [] as string[], [] as string[]];
  for (const { type, media_url_https: picture, expanded_url: page, ext_alt_text: alt } of shown) {
    const isImage = (type ?? "photo") === "photo";
    const name = basename(picture ?? "");
    const path = isImage ? own.find((it) => it.endsWith(`-${name}`)) : videos.shift();
    const link = isImage
      ? linkTo(picture ?? "", alt ?? name, { isImage })
      : textToMarkdown(page ?? "");
    if (path) media.push({ path, alt: alt ?? undefined });
    else links.push(link);
    if (!path) options.warn("missing_file");
    fileLines.push(link, fileLabel(alt || basename(path ?? "")));
  }

  const reply = answered && {
    replyTo: answered,
    replyToUrl: `https://x.com/${tweet.in_reply_to_screen_name ?? "i"}/status/${answered}`,
  };
  return {
    at,
    ref: id,
    number: id,
    time,
    body: paragraphs(text, links.join("\n")),
    media,
    likes: tweet.favorite_count,
    reposts: tweet.retweet_count,
    correction: mayBeWrong ? { text: storable(text), fileLines } : undefined,
    ...reply,
  };
}

async function readFiles(folder: string): Promise<Files> {
  const all = await Promise.all(
    ["tweets_media", "tweet_media"].map((name) => filesUnder(join(folder, name))),
  );
  return groupBy(all.flat(), (path) => basename(path).split("-", 1)[0] ?? "");
}

/** Without account.js, the owner is identified by the archive's oldest tweet. */
async function readOwner(
  beside: string,
  oldest: ArchivePost,
  options: ReadOptions,
): Promise<Owner> {
  const found = await readFirst((await filesBeside(beside, /^account\.js$/i))[0], "$.*.account");
  if (!found)
    return { ...authorFrom(`twitter:first:${oldest.ref}`, undefined, "twitter"), isUnnamed: true };
  const { accountId, username, accountDisplayName } = parseAccount(found.at, found.value, options);
  const bio = (
    await readFirst((await filesBeside(beside, /^profile\.js$/i))[0], "$.*.profile.description.bio")
  )?.value;
  return {
    ...authorFrom(`twitter:${accountId}`, accountDisplayName || username, "twitter", username),
    bio: typeof bio === "string" ? textToMarkdown(bio) : undefined,
  };
}
