import type { Metadata } from "next";
import { cache, type ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { currentViewer, loadOr404, queryOf, type RouteProps } from "@/app/_lib/request";
import { NewPost } from "@/components/posts/new-post";
import { PostList } from "@/components/posts/post-list";
import { Shell } from "@/components/site/shell";
import { Heading } from "@/components/ui/heading";
import { counted } from "@/components/ui/numbers";
import { getForum } from "@/lib/forums/forum";
import { getThread } from "@/lib/forums/present-threads";
import { idSchema } from "@/lib/ids/id";
import { threadPosts } from "@/lib/posts/post-lists";

const loadThread = cache((raw: string) =>
  loadOr404(idSchema, raw, async (id) => getThread(await currentViewer(), id)),
);

export async function generateMetadata({ params }: RouteProps<"id">): Promise<Metadata> {
  return { title: (await loadThread((await params).id)).title };
}

export default async function ThreadPage(props: RouteProps<"id">): Promise<ReactNode> {
  const { id, title, author, counts, forum: slug } = await loadThread((await props.params).id);
  const forum = await getForum(slug);
  const path = `/t/${id}`;
  const start = await loadList(threadPosts, {
    endpoint: `/threads/${id}/posts`,
    path,
    params: { id },
    query: await queryOf(props),
  });

  const onlyAuthor = start.address.settings.author;
  const intro = (
    <Heading title={title} parent={{ label: forum.name, href: `/f/${slug}` }}>
      Started by <bdi>{author.name}</bdi> · {counted(counts.posts, "post")}
      {onlyAuthor && ` · showing only @${onlyAuthor}`}
    </Heading>
  );
  return (
    <Shell running={{ label: title, href: path }}>
      <PostList
        start={start}
        label={title}
        intro={intro}
        action={<NewPost verb="Reply" label="Your reply" to={{ threadId: id }} />}
      />
    </Shell>
  );
}
