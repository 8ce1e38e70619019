import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { partOr404 } from "@/app/_lib/part-or-404";
import { loadOr404, type RouteProps } from "@/app/_lib/request";
import { forumNames, moderatorOr404 } from "@/app/_lib/staff";
import { MoveForm } from "@/components/moderation/move-form";
import { Shell } from "@/components/site/shell";
import type { Member } from "@/lib/accounts/viewer";
import { getThread } from "@/lib/content/forums/present-threads";
import { excerptOf } from "@/lib/content/markdown/excerpt";
import { getPost } from "@/lib/content/posts/get-post";
import { threadPosts } from "@/lib/content/posts/list-definitions";
import type { PostView } from "@/lib/content/posts/view";
import { valuesOf } from "@/lib/lists/page";
import { found } from "@/lib/platform/errors";
import { idSchema, type Id } from "@/lib/platform/ids/id";

const FOLLOWING_POSTS = "50";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("moderation"))("movePosts"), robots: { index: false } };
}

export default async function MovePage({ params }: RouteProps<"id">): Promise<ReactNode> {
  await partOr404("forum");
  const { id } = await params;
  const moderator = await moderatorOr404(`/p/${id}/move`);
  const t = await getTranslations("moderation");
  const replies = await loadOr404(idSchema, id, (id) => repliesFrom(moderator, id));
  const thread = await getThread(moderator, replies[0]?.threadId ?? "0");
  if (!thread.mayModerate) notFound();
  const posts = replies.map(({ id, author, html }) => ({
    id,
    author: author.handle,
    excerpt: excerptOf(html),
  }));
  return (
    <Shell title={t("movePosts")} parent={{ label: thread.title, href: `/p/${id}` }}>
      <div className="pt-5">
        <MoveForm posts={posts} forum={thread.forum} forums={await forumNames(moderator)} />
      </div>
    </Shell>
  );
}

async function repliesFrom(viewer: Member, first: Id): Promise<PostView[]> {
  const post = await getPost(viewer, first);
  const id = found(post.threadId === first ? null : post.threadId, "reply");
  const { next: cursor } = (await threadPosts.read(viewer, { id, around: first, limit: "1" })).page;
  if (!cursor) return [post];
  const { page } = await threadPosts.read(viewer, { id, cursor, limit: FOLLOWING_POSTS });
  return [post, ...valuesOf(page.items)];
}
