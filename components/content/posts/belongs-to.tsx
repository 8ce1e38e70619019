import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { BarePostView } from "@/lib/content/posts/view";

/** Links to a post's thread, parent and quoted post, for a page that shows the post out of its context. */
export function BelongsTo({ post }: { post: BarePostView }): ReactNode {
  const t = useTranslations("posts");
  const { id, threadId, threadTitle, parentId, quoteId } = post;
  const links = [
    { href: `/t/${threadId}`, label: id !== threadId && threadTitle },
    { href: `/p/${parentId}`, label: parentId && t("commented") },
    { href: `/p/${quoteId}`, label: quoteId && t("quotes") },
  ];
  return (
    <>
      {id === threadId && (
        <h2 dir="auto" className="text-lg font-medium wrap-anywhere">
          {threadTitle}
        </h2>
      )}
      {links.map(
        ({ href, label }) =>
          label && (
            <a
              key={href}
              href={href}
              className="block w-fit max-w-full truncate text-sm font-medium text-accent hover:underline"
            >
              {label}
            </a>
          ),
      )}
    </>
  );
}
