import type { Metadata } from "next";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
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

export const metadata: Metadata = { title: "Comments" };

export default async function CommentsPage(props: RouteProps<"id">): Promise<ReactNode> {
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

  const back = { label: post?.threadTitle ?? "Back to the post", href: `/p/${id}` };
  const intro = (
    <>
      <Heading title="Comments" parent={back} />
      <QuotedPost post={post} />
    </>
  );
  return (
    <Shell running={{ label: "Comments", href: path }}>
      <PostList
        start={start}
        label="Comments"
        intro={intro}
        action={post && <NewPost verb="Comment" label="Your comment" to={{ parentId: id }} />}
        commentsOn={id}
      />
    </Shell>
  );
}
