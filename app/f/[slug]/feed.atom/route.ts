import { atomRoute } from "@/app/_lib/atom";
import { ANONYMOUS } from "@/lib/accounts/viewer";
import { getForum } from "@/lib/content/forums/forum";
import { forumThreads } from "@/lib/content/forums/list-definitions";
import { presentPosts } from "@/lib/content/posts/present-posts";
import { valueOf, valuesOf } from "@/lib/lists/page";
import { refuseIfOff } from "@/lib/site/switched-off";

export const GET = atomRoute(async (params: { slug: string }) => {
  await refuseIfOff("forum");
  const { page } = await forumThreads.read(ANONYMOUS, { ...params, order: "newest" });
  const { slug, name } = await getForum(ANONYMOUS, params.slug.toLowerCase());
  const threads = valuesOf(page.items);
  const openings = await presentPosts(
    ANONYMOUS,
    threads.map(({ id }) => id),
  );

  const entries = threads.map((thread, index) => {
    const { html, media, editedAt = null } = valueOf(openings[index]) ?? {};
    return { ...thread, path: `/t/${thread.id}`, html, media, editedAt };
  });
  return { path: `/f/${slug}`, title: name, entries };
});
