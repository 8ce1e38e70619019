import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Reactions } from "@/components/reactions/reactions";
import { Prose } from "@/components/ui/prose";
import type { BarePostView, FullPostView } from "@/lib/posts/view";
import { Dated } from "./byline";

/** The oldest few comments on a post, then those that the reader has just added. */
export function FirstComments({
  post,
  added,
}: {
  post: FullPostView;
  added: BarePostView[];
}): ReactNode {
  const t = useTranslations("posts");
  const { firstComments, counts } = post;
  const unseen = added.filter(({ id }) => !firstComments.some((comment) => comment.id === id));
  const shown = [...firstComments, ...unseen];
  if (shown.length === 0) return null;

  return (
    <div className="space-y-3 border-l-2 border-line pl-4 text-sm">
      <ul aria-label={t("comments")} className="space-y-3">
        {shown.map((comment) => (
          <li key={comment.id}>
            <p className="text-muted">
              <a
                href={`/u/${comment.author.handle}`}
                className="font-semibold text-ink hover:underline"
              >
                <bdi>{comment.author.name}</bdi>
              </a>{" "}
              · <Dated post={comment} />
            </p>
            <Prose html={comment.html} />
            <div className="mt-1.5">
              <Reactions post={comment} />
            </div>
          </li>
        ))}
      </ul>
      {counts.comments > firstComments.length && (
        <a
          href={`/p/${post.id}/comments`}
          className="inline-block font-medium text-accent hover:underline"
        >
          {t("allComments", { count: Math.max(counts.comments, shown.length) })}
        </a>
      )}
    </div>
  );
}
