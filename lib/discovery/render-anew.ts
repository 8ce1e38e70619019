// After an upgrade, gives the stored posts today's HTML, tags and search words. It makes no version and no event.
import { and, desc, eq, lt } from "drizzle-orm";
import { posts, postVersions } from "@/db/schema/posts";
import type { Rendered } from "@/lib/content/markdown/render";
import { findMentioned } from "@/lib/content/markdown/render-for-site";
import { renderWithHandles } from "@/lib/content/markdown/render-task";
import { batchesOf } from "@/lib/content/posts/batches";
import { bodyColumn } from "@/lib/content/posts/body";
import { entriesOf } from "@/lib/content/posts/entries";
import { idsOf, lockPostsWhere } from "@/lib/content/posts/post";
import { replaceEntries } from "@/lib/lists/change-lists";
import { byId } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { enqueueSlow, type SlowJob } from "@/lib/platform/jobs/slow-job";
import { db, isAnyOf, transaction, tx } from "@/lib/platform/postgres/database";
import { setting } from "@/lib/platform/postgres/settings";
import { log } from "@/lib/platform/process/log";
import { indexBacklog } from "./search/index-posts";
import { countTags } from "./tags/count-tags";

const POSTS_PER_STEP = 200;

/** A migration sets this. The job goes from the newest post down, and notes how far it has come. */
const renderingDue = setting<{ below?: Id }>("rendering-due");

export async function resumeRendering(): Promise<void> {
  if (await renderingDue.read()) await enqueueSlow(renderAnew, [{ id: "all" }]);
}

export const renderAnew: SlowJob = {
  name: "render_anew",
  atOnce: 1,
  async run(_id, { stopping }) {
    while (await renderNextPosts()) if (stopping.aborted) return {};
    return "done";
  },
};

/** Gives whether there may be more. */
export async function renderNextPosts(count = POSTS_PER_STEP): Promise<boolean> {
  const due = await renderingDue.read();
  if (!due) return false;
  const next = await db()
    .select({ id: posts.id })
    .from(posts)
    .where(due.below ? lt(posts.id, due.below) : undefined)
    .orderBy(desc(posts.id))
    .limit(count);
  for (const ids of await batchesOf(idsOf(next))) await renderPosts(ids);

  const below = next.at(-1)?.id;
  if (below) await renderingDue.write({ below });
  else if (await renderingDue.take()) log.info("Every post has been rendered and indexed anew.");
  return below !== undefined;
}

interface Text extends Rendered {
  id: Id;
  number: number;
  body: string;
}

async function renderPosts(ids: Id[]): Promise<void> {
  const [isShown, isKept] = [
    isAnyOf(posts.id, ids, "bigint"),
    isAnyOf(postVersions.postId, ids, "bigint"),
  ];
  const shown = await db()
    .select({
      id: posts.id,
      number: posts.version,
      body: bodyColumn,
      html: posts.html,
      tags: posts.tags,
    })
    .from(posts)
    .where(isShown);
  const { postId, number, body, html, tags } = postVersions;
  const kept = await db()
    .select({ id: postId, number, body, html, tags })
    .from(postVersions)
    .where(isKept);
  const [changed, changedVersions] = [byId(await renderChanged(shown)), await renderChanged(kept)];

  await transaction(async () => {
    // A post that has been edited or erased meanwhile is left as it is.
    const before = (await lockPostsWhere(isAnyOf(posts.id, [...changed.keys()], "bigint"))).filter(
      (post) => post.version === changed.get(post.id)?.number,
    );
    const after = [];
    for (const post of before) {
      const { html, tags, body } = changed.get(post.id) as Text;
      const isSame = and(eq(posts.id, post.id), eq(bodyColumn, body));
      const { rowCount } = await tx().update(posts).set({ html, tags }).where(isSame);
      after.push(rowCount ? { ...post, tags } : post);
    }
    for (const { id, html, tags, ...version } of changedVersions)
      await tx()
        .update(postVersions)
        .set({ html, tags })
        .where(and(eq(postId, id), eq(number, version.number)));
    await replaceEntries(before.flatMap(entriesOf), after.flatMap(entriesOf));
  });
  await indexBacklog.run({ ids });
  await countTags([...new Set([...shown, ...changed.values()].flatMap((it) => it.tags))]);
}

async function renderChanged(texts: Text[]): Promise<Text[]> {
  const handles = await findMentioned(texts.map(({ body }) => body));
  const changed: Text[] = [];
  for (const text of texts) {
    const { html, tags } = await renderWithHandles(text.body, handles, "upgrade");
    if (html !== text.html || tags.join() !== text.tags.join())
      changed.push({ ...text, html, tags });
  }
  return changed;
}
