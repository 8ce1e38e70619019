// The lines that tie a post to other posts.
import { useTranslations } from "next-intl";
import { Fragment, use, type ReactNode } from "react";
import type { Account } from "@/lib/accounts/account";
import type { FullPostView } from "@/lib/content/posts/view";
import { Icon, type IconName } from "../../platform/ui/icon";
import { SettingContext } from "./setting";

export function RepostedBy({ account: { handle, name } }: { account: Account }): ReactNode {
  const t = useTranslations("posts");
  return (
    <a
      href={`/u/${handle}`}
      className="-mt-1 mb-1 flex w-fit max-w-full items-center gap-3 pl-6.5 text-detail font-medium text-muted hover:underline"
    >
      <Icon name="repost" className="text-sm" />
      <bdi className="truncate">{t("repostedBy", { name })}</bdi>
    </a>
  );
}

/** What a post answers, unless the list itself shows that. Away from its thread, a reply names the thread. */
export function Answers({
  post,
  isAlone = true,
}: {
  post: FullPostView;
  isAlone?: boolean;
}): ReactNode {
  const t = useTranslations("posts");
  const { commentsOn } = use(SettingContext);
  const { id, parentId, replyToId, replyToUrl, threadTitle, answered } = post;

  if (parentId && parentId === commentsOn) return null;
  if (isAlone && threadTitle && !parentId) {
    return (
      <Line icon="threads" href={`/p/${id}`}>
        <bdi className="font-semibold">{threadTitle}</bdi>
      </Line>
    );
  }
  if (answered) {
    return (
      <Line icon="reply" href={`/p/${answered.id}`}>
        <bdi className="font-semibold">{answered.author.name}</bdi> <bdi>{answered.excerpt}</bdi>
      </Line>
    );
  }
  if (parentId ?? replyToId) {
    return (
      <Line icon="reply" href={`/p/${parentId ?? replyToId}`}>
        {t(parentId ? (commentsOn ? "answers" : "commented") : "repliesHere")}
      </Line>
    );
  }
  return (
    replyToUrl && (
      <Line icon="reply" href={replyToUrl} rel="nofollow ugc">
        {t("repliesThere", { host: new URL(replyToUrl).host })}
      </Line>
    )
  );
}

function Line({
  icon,
  children,
  ...link
}: {
  icon: IconName;
  href: string;
  rel?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <a
      {...link}
      className="mt-1 flex w-fit max-w-full items-center gap-1.5 rounded-lg bg-paper px-2.5 py-1 text-detail text-muted hover:text-ink"
    >
      <Icon name={icon} className="text-sm" />
      <span className="truncate">{children}</span>
    </a>
  );
}

/** Links to the later replies that quote a post. */
export function QuotedBy({ replies }: { replies: FullPostView["quotedBy"] }): ReactNode {
  const t = useTranslations("posts");
  return (
    <p className="text-detail text-muted wrap-anywhere">
      <Icon name="go" className="mr-1.5 align-[-0.125em]" />
      {t("quotedBy")}
      {replies.map(({ id, author }, at) => (
        <Fragment key={id}>
          {at === 0 ? " " : " · "}
          <a href={`/p/${id}`} className="font-semibold text-ink hover:underline">
            <bdi>{author.name}</bdi>
          </a>
        </Fragment>
      ))}
    </p>
  );
}
