import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Replies } from "@/lib/content/comments/view";
import type { BarePostView } from "@/lib/content/posts/view";
import type { Id } from "@/lib/platform/ids/id";
import { ActionRow } from "../reactions/action-row";
import { Byline } from "./byline";
import { PostContent } from "./post-content";

interface FirstCommentsProps extends Replies {
  /** The id of the post that was commented on. */
  id: Id;
  added?: BarePostView[];
  /** That post is itself a comment, so these comments are called replies. */
  areReplies?: boolean;
}

/** The oldest few comments on a post, then those that the reader has just added. */
export function FirstComments({
  id,
  first,
  total,
  added = [],
  areReplies,
}: FirstCommentsProps): ReactNode {
  const t = useTranslations("posts");
  const unseen = added.filter(({ id }) => !first.some((comment) => comment.id === id));
  const shown = [...first, ...unseen];
  if (shown.length + total === 0) return null;

  return (
    <div className="mt-3 space-y-2 border-l-2 border-line pl-3.5 text-sm">
      <ul aria-label={t(areReplies ? "repliesTab" : "comments")} className="space-y-3 empty:hidden">
        {shown.map((comment) => (
          <li key={comment.id} className="inset">
            <Byline post={comment} />
            <PostContent post={comment} />
            <ActionRow post={comment} />
          </li>
        ))}
      </ul>
      {(areReplies || total > first.length) && (
        <a
          href={`/p/${id}/comments`}
          className="inline-block font-semibold text-accent hover:underline"
        >
          {t(areReplies ? "allReplies" : "allComments", { count: Math.max(total, shown.length) })}
        </a>
      )}
    </div>
  );
}
