import { atomRoute } from "@/app/_lib/atom";
import { getAccount } from "@/lib/accounts/find-account";
import { ANONYMOUS } from "@/lib/accounts/viewer";
import { excerptOf } from "@/lib/content/markdown/excerpt";
import { profilePosts } from "@/lib/content/posts/list-definitions";
import { valuesOf } from "@/lib/lists/page";
import { refuseIfOff } from "@/lib/site/switched-off";

export const GET = atomRoute(async (params: { handle: string }) => {
  await refuseIfOff("timeline");
  const { page } = await profilePosts.read(ANONYMOUS, params);
  const { name, handle } = await getAccount(params.handle);
  const entries = valuesOf(page.items)
    .filter(({ original }) => !original)
    .map((post) => {
      return { ...post, path: `/p/${post.id}`, title: excerptOf(post.html) };
    });
  return { path: `/u/${handle}`, title: `${name} (@${handle})`, entries };
});
