import { eq } from "drizzle-orm";
import { z } from "zod";
import { accounts } from "@/db/schema/accounts";
import { pinnedPosts } from "@/db/schema/posts";
import { accountSchema } from "@/lib/accounts/account";
import { getAccount } from "@/lib/accounts/find-account";
import { followersList, followingList } from "@/lib/accounts/relations/entries";
import { hiddenFrom } from "@/lib/accounts/relations/mutes-and-blocks";
import { ANONYMOUS, type Viewer } from "@/lib/accounts/viewer";
import { startedThreadsList } from "@/lib/content/forums/entries";
import { renderMarkdown } from "@/lib/content/markdown/render";
import { authorAudiences } from "@/lib/content/posts/audiences-of";
import { mediaList, profileList, repliesList } from "@/lib/content/posts/entries";
import { firstKeysOf, mergedSizesOf, sizesOf } from "@/lib/lists/peek";
import { found } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { prefixOf } from "@/lib/platform/ids/key";
import { db } from "@/lib/platform/postgres/database";
import { publicUrlOf } from "@/lib/platform/storage/url";
import { showPinned } from "./pin-post";

export const profileSchema = z.object({
  ...accountSchema.shape,
  bio: z.string().describe("Markdown"),
  bioHtml: z.string(),
  banner: z.string().nullable(),
  links: z.array(z.string()),
  joinedAt: z.iso.datetime().describe("No later than the account's first post."),
  pinnedPostId: z.string().nullable(),
  approvesFollowers: z.boolean(),
  counts: z.object({
    posts: z.int(),
    replies: z.int(),
    threads: z.int(),
    media: z.int(),
    followers: z.int(),
    following: z.int(),
  }),
});
export type Profile = z.output<typeof profileSchema>;

/** The bio, banner, links and pinned post are hidden from whoever the account's posts are. */
export async function getProfile(handle: string, viewer: Viewer = ANONYMOUS): Promise<Profile> {
  const account = await getAccount(handle);
  const { id } = account;
  const [own, counts, firstPostAt, hidden] = await Promise.all([
    loadDetails(id),
    countListsOf(viewer, id),
    firstPostTimeOf(id),
    hiddenFrom(viewer),
  ]);
  const { bio, banner, links, pinned } = hidden.has(id) ? NO_DETAILS : own;
  return {
    ...account,
    bio,
    bioHtml: renderMarkdown(bio),
    banner: banner && publicUrlOf(banner),
    links,
    joinedAt: new Date(Math.min(own.createdAt.getTime(), firstPostAt)).toISOString(),
    pinnedPostId: await showPinned(viewer, pinned),
    approvesFollowers: own.approvesFollowers,
    counts,
  };
}

type Details = Pick<typeof accounts.$inferSelect, "bio" | "banner" | "links"> & {
  pinned: Id | null;
};

const NO_DETAILS: Details = { bio: "", banner: null, links: [], pinned: null };

async function loadDetails(
  id: Id,
): Promise<Details & { createdAt: Date; approvesFollowers: boolean }> {
  const { bio, banner, links, createdAt, approvesFollowers } = accounts;
  const [details] = await db()
    .select({ bio, banner, links, createdAt, approvesFollowers, pinned: pinnedPosts.postId })
    .from(accounts)
    .leftJoin(pinnedPosts, eq(pinnedPosts.accountId, accounts.id))
    .where(eq(accounts.id, id));
  return found(details, "account");
}

async function countListsOf(viewer: Viewer, id: Id): Promise<Profile["counts"]> {
  const { ids } = await authorAudiences(viewer, id);
  const lists = [profileList, repliesList, startedThreadsList, mediaList].map((of) => of(id));
  const [[posts = 0, replies = 0, threads = 0, media = 0], [followers = 0, following = 0]] =
    await Promise.all([mergedSizesOf(lists, ids), sizesOf([followersList(id), followingList(id)])]);
  return { posts, replies, threads, media, followers, following };
}

/** An imported post is older than its account here. Gives Infinity if there is no post. */
async function firstPostTimeOf(id: Id): Promise<number> {
  const firstKeys = await firstKeysOf([profileList(id), repliesList(id)], "asc", 1);
  return Math.min(...firstKeys.flat().map(prefixOf));
}
