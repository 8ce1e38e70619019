import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Prose } from "@/components/ui/prose";
import type { BarePostView } from "@/lib/posts/view";
import { Byline } from "./byline";

/** The post that a page of comments is about. */
export function QuotedPost({ post }: { post: BarePostView | undefined }): ReactNode {
  const t = useTranslations("kinds.post");
  return (
    <div className="mb-6 space-y-3 rounded-xl border border-line bg-card p-4">
      {post ? (
        <>
          <Byline post={post} />
          <Prose html={post.html} />
        </>
      ) : (
        <p className="text-sm text-muted italic">{t("gone")}</p>
      )}
    </div>
  );
}
