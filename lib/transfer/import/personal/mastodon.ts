import { basename, dirname } from "node:path";
import { z } from "zod";
import { folded } from "@/lib/content/markdown/folded";
import { Refusal } from "@/lib/platform/errors";
import { MAX_REF_CHARACTERS } from "@/lib/platform/limits";
import { httpUrl, keyUpTo } from "@/lib/platform/validation";
import { parseAt } from "@/lib/transfer/records/refuse-at";
import { importedTimeSchema } from "@/lib/transfer/records/times";
import { filesBeside, fileWithin } from "../files/folders";
import { readFirst, readJson } from "../files/read-json";
import { peekText } from "../files/read-text";
import type { Format, ReadOptions } from "../format";
import { htmlToMarkdown } from "../html-to-markdown";
import { itemParser } from "../item-parser";
import { authorFrom, countFrom } from "../names";
import { fileLabel, linkTo, paragraphs, textToMarkdown } from "../text-to-markdown";
import { recordsOf, type ArchivePost, type Owner } from "./archive";
import { isFollowList, originOf, readFollows } from "./mastodon-follows";

const PUBLIC = ["https://www.w3.org/ns/activitystreams#Public", "as:Public", "Public"];
const text = z.string();
/** ActivityPub may give an address as a string, or as an object that holds it. */
const address = z.union([
  text,
  z.object({ href: text }).transform(({ href }) => href),
  z.object({ id: text }).transform(({ id }) => id),
]);

/** Some servers give only the collection's address. */
const total = z
  .object({ totalItems: z.unknown() })
  .transform((it) => countFrom(it.totalItems))
  .optional()
  .catch(undefined);

const activitySchema = z.object({ type: text, object: z.unknown() });
const parseNote = itemParser(({ optional, list }) =>
  z.object({
    id: text,
    published: importedTimeSchema,
    content: text.nullish(),
    updated: optional(importedTimeSchema),
    to: list(address),
    cc: list(address),
    summary: optional(text),
    sensitive: optional(z.boolean()),
    inReplyTo: optional(address.pipe(keyUpTo(MAX_REF_CHARACTERS)).pipe(httpUrl)),
    attachment: list(
      z
        .object({ url: list(address), href: optional(httpUrl), name: optional(text) })
        .refine(({ url, href }) => url.length > 0 || href),
    ),
    likes: total,
    shares: total,
    oneOf: list(z.object({ name: text })),
    anyOf: list(z.object({ name: text })),
  }),
);
const parseActor = itemParser(({ optional, list }) =>
  z.object({
    id: z.url(),
    preferredUsername: text,
    webfinger: optional(text),
    name: optional(text),
    summary: optional(text),
    icon: list(z.object({ url: address })),
  }),
);

/** An archive's likes and bookmarks are collections too, and are told apart from the outbox by their ids. */
const isOutbox = (start: string): boolean =>
  /^\s*\{/.test(start) &&
  /"(orderedItems|OrderedCollection)"/.test(start) &&
  !/"id"\s*:\s*"(likes|bookmarks)\.json"/.test(start);

export const mastodonFormat: Format = {
  name: "mastodon",
  recognises: (start) => isOutbox(start) || isFollowList(start),

  async *read(paths, options) {
    const [outboxes, lists] = [[] as string[], [] as string[]];
    for (const path of paths) (isOutbox(await peekText(path)) ? outboxes : lists).push(path);
    if (outboxes.length > 1)
      throw new Refusal("invalid_request", "This holds several outboxes. Import one at a time.");

    const [outbox] = outboxes;
    const actor = await readActor(outbox ?? paths[0], options);
    const unknownOwner = ({ ref }: ArchivePost): Owner => ({
      ...authorFrom(
        `mastodon:${ref.replace(/\/statuses\/.*/, "")}`,
        /\/users\/([^/]+)/.exec(ref)?.[1],
        "mastodon",
      ),
      isUnnamed: true,
    });
    if (outbox)
      yield* recordsOf(
        "mastodon",
        readOutbox(outbox, options),
        (oldest) => actor ?? unknownOwner(oldest),
        options,
      );
    for (const list of lists) yield* readFollows(list, actor, options);
  },
};

async function readActor(beside: string, options: ReadOptions): Promise<Owner | undefined> {
  const found = await readFirst((await filesBeside(beside, /^actor\.json$/i))[0], "$");
  if (!found) return undefined;
  const {
    id,
    webfinger,
    preferredUsername: handle,
    name,
    summary,
    icon: [icon],
  } = parseActor(found.at, found.value, options);
  return {
    ...authorFrom(
      originOf(webfinger ?? `${handle}@${new URL(id).host}`),
      name || handle,
      "mastodon",
      handle,
    ),
    bio: await options.readItem(found.at, () => htmlToMarkdown(summary ?? "", found.at)),
    avatarPath: icon ? await fileWithin(dirname(beside), icon.url) : undefined,
  };
}

async function* readOutbox(path: string, options: ReadOptions): AsyncGenerator<ArchivePost> {
  for await (const { value, at } of readJson(path, "$.orderedItems.*")) {
    const post = await options.readItem(at, () => {
      const { type, object } = parseAt(at, activitySchema, value);
      const kind =
        type === "Create" && activitySchema.pick({ type: true }).safeParse(object).data?.type;
      if (kind === "Note" || kind === "Question")
        return postFrom(parseNote(at, object, options), at, dirname(path), options);
      return void options.skip(type === "Announce" ? "boost" : "not_a_post");
    });
    if (post) yield post;
  }
}

async function postFrom(
  note: ReturnType<typeof parseNote>,
  at: string,
  folder: string,
  options: ReadOptions,
): Promise<ArchivePost> {
  const content = htmlToMarkdown(note.content ?? "", at);
  const [media, links] = [[] as ArchivePost["media"], [] as string[]];
  for (const {
    url: [url],
    href,
    name,
  } of note.attachment) {
    if (url === undefined) {
      // An attachment of type Link names a web page and no file. The text often links to it already.
      if (href && !content.includes(href)) links.push(linkTo(href, name || href));
      continue;
    }
    // The URL may start with the server's storage prefix, which the path in the archive does not have.
    const path = await fileWithin(
      folder,
      /media_attachments\/.*/.exec(url)?.[0] ?? url.replace(/^\/+/, ""),
    );
    const label = name || basename(url);
    if (path) media.push({ path, alt: name ?? undefined });
    else links.push(linkTo(url, label) || fileLabel(label));
    if (!path) options.warn("missing_file");
  }

  const choices = [...note.oneOf, ...note.anyOf].map(({ name }) => `- ${textToMarkdown(name)}`);
  const body = paragraphs(content, choices.join("\n"), links.join("\n"));
  const warning = note.summary?.trim() || (note.sensitive && media.length > 0 && "⚠");
  const answered = note.inReplyTo ?? undefined;
  return {
    at,
    ref: note.id,
    number: /\d*$/.exec(note.id)?.[0] ?? "",
    time: note.published,
    editTime: note.updated,
    body: warning ? folded("warning", warning, body) : body,
    media,
    private: ![...note.to, ...note.cc].some((audience) => PUBLIC.includes(audience)),
    likes: note.likes,
    reposts: note.shares,
    replyTo: answered,
    replyToUrl: answered,
  };
}
