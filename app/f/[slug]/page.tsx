import type { Metadata } from "next";
import { cache, type ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { loadOr404, queryOf, type RouteProps } from "@/app/_lib/request";
import { NewThread } from "@/components/forums/new-thread";
import { ThreadList } from "@/components/forums/thread-list";
import { Shell } from "@/components/site/shell";
import { Heading } from "@/components/ui/heading";
import { Tabs } from "@/components/ui/tabs";
import { slugSchema } from "@/lib/forums/forum";
import { forumThreads } from "@/lib/forums/forum-lists";
import { getForumView } from "@/lib/forums/present-forums";

const loadForum = cache((slug: string) => loadOr404(slugSchema, slug, getForumView));

export async function generateMetadata({ params }: RouteProps<"slug">): Promise<Metadata> {
  return { title: (await loadForum((await params).slug)).name };
}

export default async function ForumPage(props: RouteProps<"slug">): Promise<ReactNode> {
  const { slug, name, description } = await loadForum((await props.params).slug);
  const path = `/f/${slug}`;
  const start = await loadList(forumThreads, {
    endpoint: `/forums/${slug}/threads`,
    path,
    params: { slug },
    query: await queryOf(props),
  });

  const { order } = start.address;
  const tabs = [
    { label: "Active", href: path, isCurrent: order === "active" },
    { label: "Newest", href: `${path}?order=newest`, isCurrent: order === "newest" },
  ];
  const intro = (
    <>
      <Heading title={name} parent={{ label: "Forums", href: "/" }}>
        {description}
      </Heading>
      <Tabs label="Order" tabs={tabs} />
    </>
  );
  return (
    <Shell running={{ label: name, href: path }}>
      <ThreadList start={start} intro={intro} action={<NewThread slug={slug} />} />
    </Shell>
  );
}
