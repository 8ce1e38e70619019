import { useTranslations } from "next-intl";
import { use, type ReactNode } from "react";
import type { ThreadView } from "@/lib/content/forums/view";
import { ListTotal } from "../../list/context";
import { ForumDot } from "./forum-dot";

interface ThreadHeadingProps {
  thread: ThreadView;
  /** The handle that the list is narrowed to. */
  onlyAuthor: string | undefined;
}

/** The whole title, which the top bar may have to cut short. */
export function ThreadHeading({ thread, onlyAuthor }: ThreadHeadingProps): ReactNode {
  const t = useTranslations();
  const { id, title, forum, author, counts } = thread;
  const listed = use(ListTotal);
  const count = onlyAuthor || listed === null ? counts.posts : listed;
  return (
    <div className="bleed space-y-1.5 border-b border-line py-5 wrap-anywhere">
      <p
        aria-hidden
        dir="auto"
        className="font-serif text-2xl/tight font-bold sm:text-[1.75rem]/tight"
      >
        {title}
      </p>
      <p className="text-detail text-muted">
        <ForumDot slug={forum} /> {t("posts.startedBy")} <bdi>{author.name}</bdi> ·{" "}
        {t("kinds.post.count", { count })}
        {thread.locked && ` · ${t("forums.locked")}`}
        {onlyAuthor && (
          <a href={`/t/${id}`} className="ml-2 text-accent underline">
            {t("scrubber.everyone", { handle: onlyAuthor })}
          </a>
        )}
      </p>
    </div>
  );
}
