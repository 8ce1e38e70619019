import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { describePage } from "@/app/_lib/metadata";
import { currentViewer, loadOr404, queryOf, type RouteProps } from "@/app/_lib/request";
import { NewPost } from "@/components/posts/new-post";
import { PostList } from "@/components/posts/post-list";
import { QuotedPost } from "@/components/posts/quoted-post";
import { Shell } from "@/components/site/shell";
import { Heading } from "@/components/ui/heading";
import { idSchema } from "@/lib/ids/id";
import { valueOf } from "@/lib/lists/page";
import { found } from "@/lib/platform/errors";
import { findOncePublic, postComments } from "@/lib/posts/post-lists";
import { presentPosts } from "@/lib/posts/present-posts";

export async function generateMetadata(props: RouteProps<"id">): Promise<Metadata> {
  const t = await getTranslations("posts");
  const path = `/p/${encodeURIComponent((await props.params).id)}/comments`;
  return describePage({ title: t("comments"), path, query: await queryOf(props) });
}

export default async function CommentsPage(props: RouteProps<"id">): Promise<ReactNode> {
  const t = await getTranslations("posts");
  const { id } = await loadOr404(idSchema, (await props.params).id, async (id) => {
    return found(await findOncePublic(id), "post");
  });
  const [slot] = await presentPosts(await currentViewer(), [id]);
  const post = valueOf(slot);
  const path = `/p/${id}/comments`;
  const start = await loadList(postComments, {
    endpoint: `/posts/${id}/comments`,
    path,
    params: { id },
    query: await queryOf(props),
  });

  const back = { label: post?.threadTitle ?? t("back"), href: `/p/${id}` };
  const intro = (
    <>
      <Heading title={t("comments")} parent={back} />
      <QuotedPost post={post} />
    </>
  );
  return (
    <Shell running={{ label: t("comments"), href: path }}>
      <PostList
        start={start}
        label={t("comments")}
        intro={intro}
        action={post && <NewPost to={{ parentId: id }} />}
        commentsOn={id}
      />
    </Shell>
  );
}
