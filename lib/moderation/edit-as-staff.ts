import { z } from "zod";
import { canModerate } from "@/lib/access/posts";
import { isPublished } from "@/lib/access/status";
import { authorize, type Member } from "@/lib/accounts/viewer";
import { renderWithoutBlocking } from "@/lib/content/markdown/render-for-site";
import { lockPost } from "@/lib/content/posts/post";
import { addVersion, getVersion, showVersion, type Version } from "@/lib/content/posts/versions";
import { visibleTo } from "@/lib/content/posts/visible-to";
import { Refusal } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { transaction } from "@/lib/platform/postgres/database";
import { editPost, editPostSchema, replacePoll } from "@/lib/publishing/edit-post";
import { closeReviews } from "@/lib/publishing/reviews/review";
import { keepSecondLook } from "@/lib/publishing/reviews/second-look";
import { refuseIfEmpty } from "@/lib/publishing/writing";
import { writeLog } from "@/lib/site/audit-log/write-log";
import { reasonSchema } from "./reason";

export const anyEditSchema = editPostSchema.extend({
  reason: reasonSchema
    .optional()
    .describe(
      "Makes it a moderator's edit. Every reader sees the reason, and the public no earlier version.",
    ),
  version: z
    .int()
    .optional()
    .describe(
      "With `reason`: the version that was edited. If the post shows another, it is a 409.",
    ),
});
type Edit = z.output<typeof anyEditSchema>;

/** With a reason it is a moderator's edit, and otherwise the author's. */
export async function editAnyPost(
  member: Member,
  id: Id,
  { reason, ...edit }: Edit,
): Promise<void> {
  if (reason !== undefined) return editAsStaff(member, id, { ...edit, reason });
  if (edit.version !== undefined)
    throw new Refusal("invalid_request", "version: is only for an edit with a reason");
  return editPost(member, id, edit);
}

/** Adds a version that carries the reason. It is not screened, and a lock does not stop it. */
async function editAsStaff(
  moderator: Member,
  id: Id,
  { body, media: kept, title, poll, reason, version }: Edit & { reason: string },
): Promise<void> {
  if (title !== undefined)
    throw new Refusal("invalid_request", "title: is changed with PATCH /threads/:id");
  const rendered = await renderWithoutBlocking(body, moderator.id);
  await transaction(async () => {
    const post = await visibleTo(moderator, await lockPost(id));
    authorize(
      canModerate(moderator, post),
      "Only a moderator of its forum may edit a post with a reason.",
    );
    authorize(post.repostOf === null, "A repost has no text to edit.");
    if (!isPublished(post) || (version ?? post.version) !== post.version)
      throw new Refusal("conflict", "This is not the post's published version.", {
        detail: "wrong_status",
      });
    const media = mediaLeftOf(await getVersion(post), kept);
    refuseIfEmpty({ body, media });
    if (poll !== undefined) await replacePoll(post, poll);

    await keepSecondLook(
      await showVersion(post, await addVersion(post, { ...rendered, body, media }, reason)),
    );
    // An edit that waits was made from the old text, and would bring it back.
    await closeReviews([id], "lapsed", ["edit"]);
    await writeLog(moderator, {
      action: "staff_edit",
      postId: id,
      accountId: post.authorId,
      details: { reason },
    });
  });
}

/** A moderator can remove a post's files or describe them anew, and can add none. */
function mediaLeftOf({ media }: Version, kept: Edit["media"]): Version["media"] {
  if (!kept) return media;
  if (!kept.every(({ id }) => media.some((file) => file.id === id)))
    throw new Refusal("invalid_request", "media: must be among the post's own files");
  return media.flatMap((file) => {
    const chosen = kept.find(({ id }) => id === file.id);
    return chosen ? { ...file, alt: chosen.alt } : [];
  });
}
