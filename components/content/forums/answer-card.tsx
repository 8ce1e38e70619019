import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { BarePostView } from "@/lib/content/posts/view";
import { Icon } from "../../platform/ui/icon";
import { Byline } from "../posts/byline";
import { PostContent } from "../posts/post-content";

/** The reply that is marked as the answer, as it shows under the opening post. */
export function AnswerCard({ post }: { post: BarePostView }): ReactNode {
  const t = useTranslations("forums.answer");
  return (
    <section aria-label={t("name")} className="inset card border-accent px-3 py-2.5">
      <p className="flex items-center gap-1.5 pb-1 text-detail font-semibold text-accent">
        <Icon name="check" className="text-base" />
        {t("name")}
        <a
          href={`/p/${post.id}`}
          rel="nofollow"
          className="ml-auto font-medium text-muted hover:underline"
        >
          {t("inThread")}
        </a>
      </p>
      <Byline post={post} />
      <PostContent post={post} isClamped />
    </section>
  );
}
