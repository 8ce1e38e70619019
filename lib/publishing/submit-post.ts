import { z } from "zod";
import { refuseIfBlocked } from "@/lib/accounts/relations/mutes-and-blocks";
import type { Member } from "@/lib/accounts/viewer";
import { reviseThread, titleOf } from "@/lib/content/forums/thread";
import { findPoll, refuseIfClosedAt } from "@/lib/content/polls/poll";
import { applyAction } from "@/lib/content/posts/apply-action";
import { refuseUnlessAllowed } from "@/lib/content/posts/lifecycle";
import { findQuoted } from "@/lib/content/posts/post";
import { getVersion } from "@/lib/content/posts/versions";
import type { Id } from "@/lib/platform/ids/id";
import { transaction } from "@/lib/platform/postgres/database";
import { screen } from "@/lib/publishing/reviews/screen";
import { commentablePost } from "./destination";
import { refuseIfObstructed } from "./obstacles";
import { lockOwnPost } from "./own-post";
import { pullPosts } from "./pull-posts";
import { notBeforeNow, publishAtSchema, refuseIfEmpty, reviewIfHeld } from "./writing";

export const submitSchema = z.strictObject({ publishAt: publishAtSchema });

export async function submitPost(
  author: Member,
  id: Id,
  { publishAt }: z.output<typeof submitSchema>,
): Promise<void> {
  await transaction(async () => {
    const post = await lockOwnPost(author, id, "submit");
    refuseUnlessAllowed(post, "publish");
    await refuseIfObstructed(post);
    const parent = post.ancestors.at(-1);
    if (parent) await commentablePost(author, parent);
    const quoted = await findQuoted(id);
    if (quoted) await refuseIfBlocked(author, quoted.authorId);

    const version = await getVersion(post);
    refuseIfEmpty(version);
    const [title, poll] = [await titleOf(post), await findPoll(id)];
    const findings = await screen(author, {
      ...version,
      title,
      poll,
      wasTurnedDown: post.reason !== null,
    });

    const publishedAt = notBeforeNow(publishAt);
    refuseIfClosedAt(poll, publishedAt);
    if (title !== undefined) await reviseThread(id, { publishedAt });
    await applyAction([post], findings ? "hold" : "publish", { publishedAt });
    await reviewIfHeld(post, findings);
  });
}

export async function withdrawPost(author: Member, id: Id): Promise<void> {
  await transaction(async () => {
    await pullPosts([await lockOwnPost(author, id, "withdraw")], "withdraw");
  });
}
