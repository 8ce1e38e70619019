import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { excerptOf } from "@/lib/content/markdown/excerpt";
import type { PostView } from "@/lib/content/posts/view";
import { Ago } from "../../platform/ui/ago";
import { useSite } from "../../site/providers";

export function PostSummary({ value }: { value: PostView }): ReactNode {
  const { author, publishedAt } = value;
  const t = useTranslations("posts");
  const isOwn = useSite().viewer.id === author.id;
  return (
    <>
      <span className="block truncate text-muted">
        <bdi className="font-semibold text-ink">{isOwn ? t("you") : author.name}</bdi> ·{" "}
        <Ago value={publishedAt} />
      </span>
      <span dir="auto" className="block truncate">
        {excerptOf((value.original ?? value).html)}
      </span>
    </>
  );
}
