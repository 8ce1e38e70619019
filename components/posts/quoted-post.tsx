import { clsx } from "clsx";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Prose } from "@/components/ui/prose";
import type { BarePostView } from "@/lib/posts/view";
import { Byline } from "./byline";

/** The post that a page is about or, inline, the one that another post quotes. */
export function QuotedPost({
  post,
  isInline,
}: {
  post: BarePostView | undefined;
  isInline?: boolean;
}): ReactNode {
  const t = useTranslations();
  return (
    <div
      className={clsx(
        "space-y-3 rounded-xl border border-line bg-card p-4",
        isInline ? "text-sm" : "mb-6",
      )}
    >
      {post ? (
        <>
          <Byline post={post} />
          <Prose html={post.html} />
        </>
      ) : (
        <p className="text-sm text-muted italic">{t("posts.unavailable")}</p>
      )}
    </div>
  );
}
