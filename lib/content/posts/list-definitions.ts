import { z } from "zod";
import { handleSchema } from "@/lib/accounts/account";
import { getAccount } from "@/lib/accounts/find-account";
import type { Viewer } from "@/lib/accounts/viewer";
import { closedForums } from "@/lib/content/forums/closed-forums";
import { tagSchema } from "@/lib/content/markdown/hashtags";
import { defineList } from "@/lib/lists/define-list";
import type { Entry, List } from "@/lib/lists/list";
import type { OpenList } from "@/lib/lists/locate";
import { found } from "@/lib/platform/errors";
import { idSchema, type Id } from "@/lib/platform/ids/id";
import { authorAudiences, forumAudiences, profileAudiences } from "./audiences-of";
import {
  tagList,
  hotProfileList,
  entriesWhenPublished,
  mediaList,
  profileList,
  repliesList,
  threadAuthorList,
  threadList,
  trendingList,
} from "./entries";
import { findOncePublic, type Post } from "./post";
import { presentPosts } from "./present-posts";
import { postSchema } from "./view";

const ofPosts = { value: postSchema, present: presentPosts };

export const threadPosts = defineList({
  ...ofPosts,
  params: z.object({
    id: idSchema,
    author: handleSchema.optional().describe("Only this account's posts."),
  }),
  orders: ["oldest", "newest"],
  async open({ id, author }, _order, viewer: Viewer) {
    const only = author && (await getAccount(author)).id;
    async function getOpening(): Promise<Post> {
      const opening = await findOncePublic(viewer, id);
      return found(opening?.threadId === id ? opening : null, "thread");
    }
    if ((await closedForums()).hasAny) await getOpening();
    return {
      ...openPostList(viewer, only ? threadAuthorList(id, only) : threadList(id)),
      refuseIfMissing: getOpening,
      async opensAt() {
        const { authorId, publishedAt } = await getOpening();
        return !only || only === authorId ? publishedAt : undefined;
      },
    };
  },
});

export const profilePosts = defineList({
  ...ofPosts,
  params: z.object({ handle: handleSchema }),
  orders: ["newest", "oldest", "hot"],
  async open({ handle }, order, viewer: Viewer) {
    const { id } = await getAccount(handle);
    const open = openPostList(
      viewer,
      profileList(id),
      order === "hot" ? hotProfileList(id) : undefined,
    );
    return { ...open, audiences: await profileAudiences(viewer, id) };
  },
});

export const profileReplies = defineList({
  ...ofPosts,
  params: z.object({ handle: handleSchema }),
  orders: ["newest", "oldest"],
  open: ({ handle }, _order, viewer: Viewer) => openAuthorList(viewer, handle, repliesList),
});

export const userMedia = defineList({
  ...ofPosts,
  params: z.object({ handle: handleSchema }),
  orders: ["newest", "oldest"],
  open: ({ handle }, _order, viewer: Viewer) => openAuthorList(viewer, handle, mediaList),
});

export const taggedPosts = defineList({
  ...ofPosts,
  params: z.object({ tag: tagSchema }),
  orders: ["newest", "oldest"],
  open: async ({ tag }, _order, viewer: Viewer) => ({
    ...openPostList(viewer, tagList(tag)),
    audiences: await forumAudiences(viewer),
  }),
});

export const trendingPosts = defineList({
  ...ofPosts,
  params: z.object({}),
  orders: ["hot"],
  open: async (_params, _order, viewer: Viewer) => ({
    list: trendingList(),
    audiences: await forumAudiences(viewer),
  }),
});

async function openAuthorList(
  viewer: Viewer,
  handle: string,
  listOf: (author: Id) => List,
): Promise<OpenList> {
  const { id } = await getAccount(handle);
  return { ...openPostList(viewer, listOf(id)), audiences: await authorAudiences(viewer, id) };
}

/** Reads `byHeat`, if given, instead of `list`. A post that has left `byHeat` is treated as having no heat. */
export function openPostList(viewer: Viewer, list: List, byHeat?: List): OpenList {
  return {
    list: byHeat ?? list,
    async formerKey(id) {
      const post = await findOncePublic(viewer, id);
      const isInList = ({ list: own }: Entry): boolean => (own.whole ?? own).id === list.id;
      return post && entriesWhenPublished(post).find(isInList)?.key;
    },
  };
}
