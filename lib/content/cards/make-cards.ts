import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { and, eq, isNull, sql } from "drizzle-orm";
import { posts, type StoredCard, type StoredMedia } from "@/db/schema/posts";
import { isPublishedSql } from "@/lib/access/sql";
import { attach } from "@/lib/content/media/attach";
import { encodeImage } from "@/lib/content/media/images";
import { inspect } from "@/lib/content/media/inspect";
import { receive } from "@/lib/content/media/store-file";
import { keep } from "@/lib/content/media/upload";
import { idsOf } from "@/lib/content/posts/post";
import { messageOf } from "@/lib/platform/errors";
import { runTask } from "@/lib/platform/helpers/run-task";
import type { Id } from "@/lib/platform/ids/id";
import { emit, type Consumer } from "@/lib/platform/jobs/events";
import { enqueueSlow, type SlowJob } from "@/lib/platform/jobs/slow-job";
import { MAX_CARD_IMAGE_BYTES, MAX_CARD_PAGE_BYTES } from "@/lib/platform/limits";
import { db, isAnyOf, noteLocks, transaction, tx } from "@/lib/platform/postgres/database";
import { log } from "@/lib/platform/process/log";
import { withTempFolder } from "@/lib/platform/process/temp-folder";
import { site } from "@/lib/site/site";
import { imagesOf, ownLinkOf } from "./card";
import { download } from "./download";
import { linkForCard } from "./link";
import { readPageTask } from "./read-page";

/** An import would have the server call thousands of sites, so an imported post gets no card. */
const mayNeedCard = and(
  isPublishedSql(),
  isNull(posts.card),
  isNull(posts.source),
  sql`html ~* '<a href="http'`,
);

export const queueCards: Consumer = {
  name: "queue_cards",
  events: ["post.published", "post.edited"],
  async run({ ids }) {
    if (!(await site.read()).linkCards) return;
    const due = await db()
      .select({ id: posts.id })
      .from(posts)
      .where(and(isAnyOf(posts.id, ids, "bigint"), mayNeedCard));
    await enqueueSlow(makeCard, due);
  },
};

/** A page that cannot be fetched is not tried again. Its link stays a link. */
export const makeCard: SlowJob = {
  name: "make_card",
  atOnce: 4,
  async run(id, { stopping }) {
    const isDue = and(eq(posts.id, id), mayNeedCard);
    const { html, version, authorId } = posts;
    const [post] = await db().select({ html, version, authorId }).from(posts).where(isDue);
    const url = post && (await site.read()).linkCards && linkForCard(post.html);
    if (!post || !url) return "done";

    const card = ownLinkOf(url) ?? (await fetchCard(url, post.authorId, stopping).catch(passOver));
    if (stopping.aborted) return {};
    if (!card) return "done";
    await transaction(async () => {
      noteLocks("posts", [id]);
      // After an edit, another job makes the card.
      const isUnchanged = and(isDue, eq(version, post.version));
      const changed = await tx()
        .update(posts)
        .set({ card })
        .where(isUnchanged)
        .returning({ id: posts.id });
      if (changed.length > 0) await attach(id, imagesOf(card));
      await emit("post.updated", idsOf(changed));
    });
    return "done";
  },
};

function passOver(error: unknown): undefined {
  log.debug(`A link card was not fetched: ${messageOf(error)}`);
}

async function fetchCard(
  url: string,
  author: Id,
  stopping: AbortSignal,
): Promise<StoredCard | undefined> {
  const types = ["text/html", "application/xhtml+xml"];
  const page = await download(url, { types, maxBytes: MAX_CARD_PAGE_BYTES, stopping });
  const { title, description, imageUrl } = await runTask(readPageTask, page, { owner: author });
  if (!title) return undefined;
  const image = imageUrl ? await keepImage(imageUrl, author, stopping).catch(passOver) : undefined;
  return { url, title, description, image };
}

/** The copy is an upload of the post's author, and so is judged, swept and exported like any other. */
async function keepImage(
  url: string,
  author: Id,
  stopping: AbortSignal,
): Promise<Pick<StoredMedia, "id" | "file">> {
  const maxBytes = MAX_CARD_IMAGE_BYTES + 1;
  const { bytes } = await download(url, { types: ["image/"], maxBytes, stopping });
  if (bytes.length === maxBytes) throw new Error("Its image is too large.");
  return withTempFolder(async (folder) => {
    const path = join(folder, "image");
    await writeFile(path, bytes);
    if ((await inspect(await receive(path))) !== "webp") throw new Error("Its image is none.");
    const picture = await encodeImage(path, "card", author);
    const { id, file } = await keep({ id: author }, { kind: "image", file: picture });
    return { id, file };
  });
}
