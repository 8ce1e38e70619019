import { unescape } from "node:querystring";
import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { describePage } from "@/app/_lib/metadata";
import { loadOr404, queryOf, type RouteProps } from "@/app/_lib/request";
import { SiteCards } from "@/app/_lib/site-cards";
import { PostList } from "@/components/content/posts/post-list";
import { Shell } from "@/components/site/shell";
import { labelOf, pathOfTag, tagSchema } from "@/lib/content/markdown/hashtags";
import { taggedPosts } from "@/lib/content/posts/list-definitions";

async function tagOf({ params }: RouteProps<"tag">): Promise<{ tag: string; path: string }> {
  // Next leaves a path's parameters encoded.
  const written = unescape((await params).tag);
  const tag = await loadOr404(tagSchema, written, () => Promise.resolve(labelOf(written)));
  return { tag, path: pathOfTag(tag) };
}

export async function generateMetadata(props: RouteProps<"tag">): Promise<Metadata> {
  const { tag, path } = await tagOf(props);
  return describePage({ title: `#${tag}`, path, query: await queryOf(props) });
}

export default async function TagPage(props: RouteProps<"tag">): Promise<ReactNode> {
  const { tag, path } = await tagOf(props);
  const query = await queryOf(props);
  const start = await loadList(taggedPosts, {
    endpoint: `${path}/posts`,
    path,
    params: { tag },
    query,
  });
  const label = `#${tag}`;
  return (
    <Shell
      title={label}
      parent={{ label: (await getTranslations("sections"))("tags"), href: "/tags" }}
      section="explore"
      cards={<SiteCards />}
    >
      <PostList start={start} label={label} showContext />
    </Shell>
  );
}
