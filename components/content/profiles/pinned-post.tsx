"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { PostView } from "@/lib/content/posts/view";
import { Icon } from "../../platform/ui/icon";
import { toastError } from "../../platform/ui/toasts";
import { useSite } from "../../site/providers";
import { Byline } from "../posts/byline";
import { PostContent } from "../posts/post-content";
import { QuotedPost } from "../posts/quoted-post";
import { ActionRow } from "../reactions/action-row";
import { usePinned, usePinning } from "./pinning";

/** A pinned post also stays in the profile's list at its own date, so pinning it shifts no pages. */
export function PinnedPost({
  handle,
  first,
}: {
  handle: string;
  first: PostView | undefined;
}): ReactNode {
  const t = useTranslations("profiles");
  const [post, pin] = [usePinned(handle, first), usePinning(handle)];
  const { viewer } = useSite();
  if (!post) return null;
  return (
    <section aria-label={t("pinned")} className="row">
      <p className="-mt-1 mb-1 flex items-center gap-3 pl-6.5 text-detail font-medium text-muted">
        <Icon name="pin" className="text-sm" />
        {t("pinned")}
        {viewer.id === post.author.id && (
          <button
            onClick={() => void pin(null).catch(toastError)}
            className="-my-3 ml-auto py-3 hover:underline"
          >
            {t("unpin")}
          </button>
        )}
      </p>
      <div className="post">
        <Byline post={post} />
        <PostContent post={post} isClamped />
        {post.quoteId && <QuotedPost post={post.quoted ?? undefined} />}
        <ActionRow post={post} />
      </div>
    </section>
  );
}
