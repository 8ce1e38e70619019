import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { isPublished } from "@/lib/access/status";
import type { BarePostView } from "@/lib/content/posts/view";
import { NOTICE } from "../../platform/ui/notice";

/** Tells an author why others do not see a post, or do not see their edit to it. */
export function StatusNote({ post }: { post: BarePostView }): ReactNode {
  return isPublished(post) && !post.editStatus ? null : <Note post={post} />;
}

function Note({ post }: { post: BarePostView }): ReactNode {
  const t = useTranslations("standing");
  const { status, editStatus, moderatorNote } = post;
  return (
    <p className={NOTICE}>
      <strong className="font-semibold">{t(editStatus ? `edit.${editStatus}` : status)}</strong>{" "}
      <bdi className="whitespace-pre-wrap">{moderatorNote}</bdi>
    </p>
  );
}
