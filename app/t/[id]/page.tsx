import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { cache, type ReactNode } from "react";
import { readStart } from "@/app/_lib/load-list";
import { describePage } from "@/app/_lib/metadata";
import { currentViewer, loadOr404, queryOf, type Query, type RouteProps } from "@/app/_lib/request";
import { SearchMarks } from "@/app/_lib/search-marks";
import { AnswerCard } from "@/components/content/forums/answer-card";
import { ThreadPage } from "@/components/content/forums/thread-page";
import { pack } from "@/components/list/address";
import { withParams } from "@/components/platform/api/client";
import { findMergedInto } from "@/lib/content/forums/merged-thread";
import { findThread } from "@/lib/content/forums/present-threads";
import { excerptOf } from "@/lib/content/markdown/excerpt";
import { threadPosts } from "@/lib/content/posts/list-definitions";
import { presentBarePosts } from "@/lib/content/posts/present-posts";
import { isWatching } from "@/lib/delivery/notifications/watches";
import { valueOf, valuesOf } from "@/lib/lists/page";
import { found } from "@/lib/platform/errors";
import { idSchema, type Id } from "@/lib/platform/ids/id";

/** The address of a merged thread leads to its opening post, or to the post that the link names. */
const loadThread = cache((raw: string, around: string | undefined) =>
  loadOr404(idSchema, raw, async (id) => {
    const viewer = await currentViewer();
    const thread = await findThread(viewer, id);
    const into = thread ? undefined : await findMergedInto(viewer, id);
    if (into) redirect(withParams(`/t/${into}`, { around: around ?? id }));
    return found(thread, "thread");
  }),
);

/** `cache` compares its arguments, so the query comes as text. */
const loadPosts = cache((id: Id, query: string) =>
  readStart(threadPosts, {
    endpoint: `/threads/${id}/posts`,
    path: `/t/${id}`,
    params: { id },
    query: JSON.parse(query) as Query,
  }),
);

/** A page is described by the post that its link names, or else by its first post. */
export async function generateMetadata(props: RouteProps<"id">): Promise<Metadata> {
  const query = await queryOf(props);
  const { id, title } = await loadThread((await props.params).id, query.around);
  const { page, target } = await loadPosts(id, JSON.stringify(query));
  const posts = valuesOf(page.items);
  const post = posts.find((it) => it.id === target) ?? posts[0];
  return describePage({
    title,
    description: post && excerptOf(post.html),
    path: `/t/${id}`,
    query,
  });
}

export default async function Thread(props: RouteProps<"id">): Promise<ReactNode> {
  const query = await queryOf(props);
  const thread = await loadThread((await props.params).id, query.around);
  const { id, answerId } = thread;
  const viewer = await currentViewer();
  const start = pack(await loadPosts(id, JSON.stringify(query)));

  const watches = viewer.id === null ? undefined : await isWatching(viewer, id);
  const answer = answerId && valueOf((await presentBarePosts(viewer, [answerId]))[0]);
  return (
    <SearchMarks query={query}>
      <ThreadPage
        {...{ thread, start }}
        answerCard={answer && <AnswerCard post={answer} />}
        isWatching={watches}
      />
    </SearchMarks>
  );
}
