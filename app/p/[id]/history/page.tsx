import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { currentViewer, loadOr404, queryOf, type RouteProps } from "@/app/_lib/request";
import { Gallery } from "@/components/content/media/gallery";
import { BelongsTo } from "@/components/content/posts/belongs-to";
import { Byline } from "@/components/content/posts/byline";
import { Changes } from "@/components/content/posts/changes";
import { StaffNote, StatusNote } from "@/components/content/posts/status-note";
import { PostControls } from "@/components/moderation/post-controls";
import { buttonStyle } from "@/components/platform/ui/button";
import { Time } from "@/components/platform/ui/time";
import { Shell } from "@/components/site/shell";
import { isPublished, wasEverPublic } from "@/lib/access/status";
import { getHistory, historyQuerySchema } from "@/lib/content/posts/history";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("history"))("title"), robots: { index: false } };
}

export default async function HistoryPage(props: RouteProps<"id">): Promise<ReactNode> {
  const t = await getTranslations();
  const viewer = await currentViewer();
  const asked = { ...(await queryOf(props)), ...(await props.params) };
  const { post, version } = await loadOr404(historyQuerySchema, asked, (query) =>
    getHistory(viewer, query),
  );
  const { number, writtenAt, staffReason, changes, media } = version;
  const note =
    number === post.version ? "current" : wasEverPublic(version) ? "replaced" : "unpublished";
  const back = isPublished(post) ? { label: t("posts.back"), href: `/p/${post.id}` } : undefined;

  return (
    <Shell title={t("history.title")} parent={back}>
      <div className="post mt-4 *:not-first:mt-4">
        <Byline post={post} />
        <BelongsTo post={post} />
        <StatusNote post={{ ...post, staffReason: undefined }} />
        <div className="flex flex-wrap items-center gap-2">
          <h2 className="grow text-sm text-muted">
            <strong className="text-base font-semibold text-ink">
              {t("history.version", { number })}
            </strong>{" "}
            · <Time value={writtenAt} /> · {t(`history.${note}`)}
          </h2>
          {(["previous", "next"] as const).map(
            (way) =>
              version[way] && (
                <a key={way} href={`?version=${version[way]}`} className={buttonStyle("outline")}>
                  {t(`history.${way}`)}
                </a>
              ),
          )}
        </div>
        {staffReason && <StaffNote reason={staffReason} />}
        {staffReason && !version.previous && (
          <p className="text-detail text-muted">{t("history.withheld")}</p>
        )}
        <Changes changes={changes} />
        <div className="extras">
          <Gallery media={media.map((file) => ({ ...file, isInline: undefined }))} />
        </div>
        {post.mayModerate && <PostControls post={post} />}
      </div>
    </Shell>
  );
}
