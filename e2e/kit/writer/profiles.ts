import { MAX_PAGE_SIZE } from "@/lib/platform/page-sizes";
import { addLikes, makeProfile, times } from "@/test/content";
import { dated, firstMinutes } from "./dates";
import { waitFor, whenListed } from "./jobs";

/** Posts from `minute(1)` on. */
export async function writeProfile({ admin, newHandle }, posts) {
  const profile = await makeProfile(admin, posts, newHandle());
  const dates = firstMinutes(posts).reverse();
  return { ...profile, ...dated(profile.ids, dates), url: `/u/${profile.handle}` };
}

/** A profile in hot order. Until a post is liked, that order is newest first. */
export async function writeHot(sandbox, posts) {
  const { admin, newHandle } = sandbox;
  const profile = await writeProfile(sandbox, posts);
  const order = "hot";
  const whenRanked = (ids) => whenListed(admin, profile.path, { order }, ids);
  const pin = async () => (await admin.get(profile.path, { order, limit: 1 })).pin;
  await whenRanked(profile.ids);

  return {
    ...profile,
    url: `${profile.url}?order=${order}`,
    add: async (dates) => whenRanked(await profile.add(dates)),
    ranking: () => admin.walk(profile.path, { order, limit: MAX_PAGE_SIZE }),

    async like(id, count = 1) {
      const before = await pin();
      await addLikes(admin, id, times(count, newHandle));
      await waitFor(`the likes of ${id} to change its heat`, async () => (await pin()) !== before);
    },
  };
}
