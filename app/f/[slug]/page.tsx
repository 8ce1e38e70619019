import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import { redirect } from "next/navigation";
import { cache, type ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { describePage } from "@/app/_lib/metadata";
import { currentViewer, loadOr404, queryOf, type RouteProps } from "@/app/_lib/request";
import { SiteCards } from "@/app/_lib/site-cards";
import { ThreadOrders } from "@/app/_lib/thread-orders";
import { NewThread } from "@/components/content/forums/new-thread";
import { PinnedThreads } from "@/components/content/forums/pinned-threads";
import { ReadingControls } from "@/components/content/forums/reading-controls";
import { ThreadList } from "@/components/content/forums/thread-list";
import { withParams } from "@/components/platform/api/client";
import { Shell } from "@/components/site/shell";
import { canWrite } from "@/lib/access/roles";
import { getForum, slugSchema } from "@/lib/content/forums/forum";
import { forumThreads, pinnedThreads } from "@/lib/content/forums/list-definitions";
import { getForumView } from "@/lib/content/forums/present-forums";
import { isWatchingForum } from "@/lib/discovery/dog-ears/watch";
import { valuesOf } from "@/lib/lists/page";
import { ForumIntro } from "./forum-intro";

const loadForum = cache((raw: string) =>
  loadOr404(slugSchema, raw, async (slug) => getForumView(await currentViewer(), slug)),
);

export async function generateMetadata(props: RouteProps<"slug">): Promise<Metadata> {
  const { slug, name, description, isClosed } = await loadForum((await props.params).slug);
  const query = await queryOf(props);
  return describePage({ title: name, description, path: `/f/${slug}`, query, hasFeed: !isClosed });
}

export default async function ForumPage(props: RouteProps<"slug">): Promise<ReactNode> {
  const t = await getTranslations("forums");
  const [asked, query] = [(await props.params).slug, await queryOf(props)];
  const forum = await loadForum(asked);
  const { id, slug, name, mayModerate } = forum;
  if (slug !== asked.toLowerCase()) redirect(withParams(`/f/${slug}`, query));
  const viewer = await currentViewer();
  const path = `/f/${slug}`;
  const start = await loadList(forumThreads, {
    endpoint: `/forums/${slug}/threads`,
    path,
    params: { slug },
    query,
  });

  const parent = forum.parent === null ? undefined : await getForum(viewer, forum.parent);
  const pinned = await pinnedThreads.read(viewer, { slug });
  const intro = (
    <>
      <ForumIntro forum={forum} />
      <PinnedThreads threads={valuesOf(pinned.page.items)} />
      <ThreadOrders address={start.address} />
    </>
  );
  const actions = (
    <>
      {viewer.id !== null && (
        <ReadingControls
          of={{ forum: slug, mayModerate }}
          isWatching={await isWatchingForum(viewer, id)}
        />
      )}
      {(forum.mayStart || !canWrite(viewer)) && <NewThread slug={slug} />}
    </>
  );
  return (
    <Shell
      title={name}
      parent={
        parent
          ? { label: parent.name, href: `/f/${parent.slug}` }
          : { label: t("title"), href: "/forums" }
      }
      actions={actions}
      forum={slug}
      cards={<SiteCards />}
    >
      <ThreadList start={start} label={name} intro={intro} />
    </Shell>
  );
}
