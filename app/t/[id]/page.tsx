import type { Metadata } from "next";
import { cache, type ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { describePage } from "@/app/_lib/metadata";
import { currentViewer, loadOr404, queryOf, type RouteProps } from "@/app/_lib/request";
import { SearchMarks } from "@/app/_lib/search-marks";
import { ThreadPage } from "@/components/content/forums/thread-page";
import { ANONYMOUS } from "@/lib/accounts/viewer";
import { getThread } from "@/lib/content/forums/present-threads";
import { excerptOf } from "@/lib/content/markdown/excerpt";
import { threadPosts } from "@/lib/content/posts/list-definitions";
import { presentPosts } from "@/lib/content/posts/present-posts";
import { isWatching } from "@/lib/delivery/notifications/watches";
import { valueOf } from "@/lib/lists/page";
import { idSchema } from "@/lib/platform/ids/id";

const loadThread = cache((raw: string) =>
  loadOr404(idSchema, raw, async (id) => getThread(await currentViewer(), id)),
);

export async function generateMetadata(props: RouteProps<"id">): Promise<Metadata> {
  const { id, title } = await loadThread((await props.params).id);
  const opening = valueOf((await presentPosts(ANONYMOUS, [id]))[0]);
  const description = opening && excerptOf(opening.html);
  return describePage({ title, description, path: `/t/${id}`, query: await queryOf(props) });
}

export default async function Thread(props: RouteProps<"id">): Promise<ReactNode> {
  const thread = await loadThread((await props.params).id);
  const { id } = thread;
  const viewer = await currentViewer();
  const path = `/t/${id}`;
  const query = await queryOf(props);
  const start = await loadList(threadPosts, {
    endpoint: `/threads/${id}/posts`,
    path,
    params: { id },
    query,
  });

  const watches = viewer.id === null ? undefined : await isWatching(viewer, id);
  return (
    <SearchMarks query={query}>
      <ThreadPage {...{ thread, start }} isWatching={watches} />
    </SearchMarks>
  );
}
