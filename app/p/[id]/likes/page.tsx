import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { currentViewer, loadOr404, queryOf, type RouteProps } from "@/app/_lib/request";
import { AccountList } from "@/components/accounts/account-list";
import { QuotedPost } from "@/components/content/posts/quoted-post";
import { Shell } from "@/components/site/shell";
import { countUnnamedLikes } from "@/lib/content/counters/read-counts";
import { getPost } from "@/lib/content/posts/get-post";
import { postLikers } from "@/lib/content/reactions/likers";
import { idSchema } from "@/lib/platform/ids/id";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("reactions"))("likedBy") };
}

export default async function LikesPage(props: RouteProps<"id">): Promise<ReactNode> {
  const t = await getTranslations();
  const post = await loadOr404(idSchema, (await props.params).id, async (id) =>
    getPost(await currentViewer(), id),
  );
  const { id } = post;
  const path = `/p/${id}/likes`;
  const query = await queryOf(props);
  const start = await loadList(postLikers, {
    endpoint: `/posts/${id}/likes`,
    path,
    params: { id },
    query,
  });

  const unnamed = await countUnnamedLikes(id);
  const label = t("reactions.likedBy");
  const intro = (
    <div className="row">
      <QuotedPost post={post} />
      {unnamed > 0 && (
        <p className="mt-3 text-sm text-muted">{t("reactions.unnamed", { count: unnamed })}</p>
      )}
    </div>
  );
  return (
    <Shell title={label} parent={{ label: post.threadTitle ?? t("posts.back"), href: `/p/${id}` }}>
      <AccountList start={start} label={label} intro={intro} />
    </Shell>
  );
}
