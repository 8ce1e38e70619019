import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { isPublished } from "@/lib/access/status";
import type { BarePostView } from "@/lib/content/posts/view";
import { Icon } from "../../platform/ui/icon";
import { NOTICE } from "../../platform/ui/notice";

/** Tells an author why others do not see a post, or do not see their edit to it. Tells everyone of a moderator's edit. */
export function StatusNote({ post }: { post: BarePostView }): ReactNode {
  if (!isPublished(post) || post.editStatus) return <Note post={post} />;
  return post.staffReason && <StaffNote reason={post.staffReason} />;
}

export function StaffNote({ reason }: { reason: string }): ReactNode {
  return (
    <p className="text-detail text-muted wrap-anywhere">
      <Icon name="shield" className="inline-block align-[-0.125em]" />{" "}
      {useTranslations("posts")("staffEdited")} <bdi>{reason}</bdi>
    </p>
  );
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
