import { z } from "zod";
import { accountSchema } from "@/lib/accounts/account";
import { getAccount } from "@/lib/accounts/find-account";
import { followersList, followingList } from "@/lib/follows/lists";
import { sizesOf } from "@/lib/lists/peek";
import { profileList, repliesList } from "@/lib/posts/lists";

export const profileSchema = z.object({
  ...accountSchema.shape,
  counts: z.object({ posts: z.int(), replies: z.int(), followers: z.int(), following: z.int() }),
});
export type Profile = z.output<typeof profileSchema>;

export async function getProfile(handle: string): Promise<Profile> {
  const account = await getAccount(handle);
  const lists = [profileList, repliesList, followersList, followingList].map((of) =>
    of(account.id),
  );
  const [posts = 0, replies = 0, followers = 0, following = 0] = await sizesOf(lists);
  return { ...account, counts: { posts, replies, followers, following } };
}
