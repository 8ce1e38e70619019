import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import { cache, type ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { describePage } from "@/app/_lib/metadata";
import { currentViewer, loadOr404, queryOf, type RouteProps } from "@/app/_lib/request";
import { SearchMarks } from "@/app/_lib/search-marks";
import { SiteCards } from "@/app/_lib/site-cards";
import { CommentList } from "@/components/content/comments/comment-list";
import { Conversation } from "@/components/content/comments/conversation";
import { LiveThread, ThreadTitle } from "@/components/content/forums/live-thread";
import { NewAnswer } from "@/components/content/posts/new-answer";
import { unpack } from "@/components/list/address";
import { withParams } from "@/components/platform/api/client";
import { Tabs } from "@/components/platform/ui/tabs";
import { Shell } from "@/components/site/shell";
import { postComments } from "@/lib/content/comments/comment-list";
import { COMMENT_VIEWS } from "@/lib/content/comments/view";
import { findThread } from "@/lib/content/forums/present-threads";
import { excerptOf } from "@/lib/content/markdown/excerpt";
import { findOncePublic, findPost } from "@/lib/content/posts/post";
import { postsAbove } from "@/lib/content/posts/posts-above";
import { presentPosts } from "@/lib/content/posts/present-posts";
import { valueOf } from "@/lib/lists/page";
import { found } from "@/lib/platform/errors";
import { idSchema } from "@/lib/platform/ids/id";

const loadSubject = cache(async (raw: string) => {
  const viewer = await currentViewer();
  const subject = await loadOr404(idSchema, raw, async (id) =>
    found(await findOncePublic(viewer, id), "post"),
  );
  return { subject, post: valueOf((await presentPosts(viewer, [subject.id]))[0]) };
});

export async function generateMetadata(props: RouteProps<"id">): Promise<Metadata> {
  const t = await getTranslations("posts");
  const { subject, post } = await loadSubject((await props.params).id);
  return describePage({
    title: post
      ? t("titleOf", { name: post.author.name, text: excerptOf(post.html, 50) })
      : t("comments"),
    description: post && excerptOf(post.html),
    path: `/p/${subject.id}/comments`,
    query: await queryOf(props),
  });
}

export default async function CommentsPage(props: RouteProps<"id">): Promise<ReactNode> {
  const t = await getTranslations();
  const viewer = await currentViewer();
  const { subject, post } = await loadSubject((await props.params).id);
  const { id, ancestors } = subject;
  const path = `/p/${id}/comments`;
  const query = await queryOf(props);
  const [root] = ancestors;
  const threadId = (root ? await findPost(root) : subject)?.threadId;
  const thread = threadId ? await findThread(viewer, threadId) : undefined;
  const views = COMMENT_VIEWS.filter((name) => !root || name !== "two-level");
  const view = views.find((name) => name === query.view) ?? "flat";
  const start = await loadList(postComments, {
    endpoint: `/posts/${id}/comments`,
    path,
    params: { id, view },
    keep: { view: view === "flat" ? undefined : view },
    variant: { view: view === "two-level" ? view : undefined },
    query,
  });

  const { items, pages } = unpack(start).page;
  const label = t(root ? "posts.repliesTab" : "posts.comments");
  const back = root
    ? {
        label: t("comments.back"),
        href: withParams(`/p/${root}/comments`, { view: "two-level", around: ancestors[1] ?? id }),
      }
    : post && !thread
      ? { label: post.author.name, href: `/u/${post.author.handle}?around=${id}` }
      : { label: t("posts.back"), href: `/p/${id}` };
  const tabs = views.map((name) => ({
    label: t(`comments.${name}`),
    href: withParams(path, { ...start.address.settings, view: name === "flat" ? undefined : name }),
    isCurrent: name === view,
  }));
  const intro = (
    <>
      <Conversation
        isOpening={!start.target}
        post={post}
        above={post ? await postsAbove(viewer, post) : []}
      />
      {items.length > 0 && <Tabs label={t("comments.view")} tabs={tabs} />}
    </>
  );
  const page = (
    <Shell
      title={post && thread ? <ThreadTitle /> : t("posts.conversation")}
      parent={back}
      forum={thread?.forum}
      cards={pages === 1 && <SiteCards />}
    >
      <SearchMarks query={{ around: id, ...query }}>
        <CommentList
          start={start}
          label={label}
          intro={intro}
          action={post && <NewAnswer to={{ parentId: id }} />}
          on={id}
        />
      </SearchMarks>
    </Shell>
  );
  return thread ? <LiveThread thread={thread}>{page}</LiveThread> : page;
}
