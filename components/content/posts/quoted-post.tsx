import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { BarePostView } from "@/lib/content/posts/view";
import { Byline } from "./byline";
import { PostContent } from "./post-content";

/** A post on a card: one that another post quotes, or the one that a page is about. */
export function QuotedPost({ post }: { post: BarePostView | undefined }): ReactNode {
  const t = useTranslations("posts");
  return (
    <div className="inset card px-3 py-2.5">
      {post ? (
        <>
          <Byline post={post} />
          <PostContent post={post} isClamped />
        </>
      ) : (
        <p className="text-muted italic">{t("unavailable")}</p>
      )}
    </div>
  );
}
