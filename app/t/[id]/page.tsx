import type { Metadata } from "next";
import { cache, type ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { describePage } from "@/app/_lib/metadata";
import { currentViewer, loadOr404, queryOf, type Query, type RouteProps } from "@/app/_lib/request";
import { SearchMarks } from "@/app/_lib/search-marks";
import { ThreadPage } from "@/components/content/forums/thread-page";
import { unpack } from "@/components/list/address";
import { getThread } from "@/lib/content/forums/present-threads";
import { excerptOf } from "@/lib/content/markdown/excerpt";
import { threadPosts } from "@/lib/content/posts/list-definitions";
import { isWatching } from "@/lib/delivery/notifications/watches";
import { valuesOf } from "@/lib/lists/page";
import { idSchema, type Id } from "@/lib/platform/ids/id";

const loadThread = cache((raw: string) =>
  loadOr404(idSchema, raw, async (id) => getThread(await currentViewer(), id)),
);

/** `cache` compares its arguments, so the query comes as text. */
const loadPosts = cache((id: Id, query: string) =>
  loadList(threadPosts, {
    endpoint: `/threads/${id}/posts`,
    path: `/t/${id}`,
    params: { id },
    query: JSON.parse(query) as Query,
  }),
);

/** A page is described by the post that its link names, or else by its first post. */
export async function generateMetadata(props: RouteProps<"id">): Promise<Metadata> {
  const { id, title } = await loadThread((await props.params).id);
  const query = await queryOf(props);
  const { page, target } = unpack(await loadPosts(id, JSON.stringify(query)));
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
  const thread = await loadThread((await props.params).id);
  const { id } = thread;
  const viewer = await currentViewer();
  const query = await queryOf(props);
  const start = await loadPosts(id, JSON.stringify(query));

  const watches = viewer.id === null ? undefined : await isWatching(viewer, id);
  return (
    <SearchMarks query={query}>
      <ThreadPage {...{ thread, start }} isWatching={watches} />
    </SearchMarks>
  );
}
