import { eq } from "drizzle-orm";
import { z } from "zod";
import { threads } from "@/db/schema/forums";
import { handleSchema } from "@/lib/accounts/account";
import { getAccount } from "@/lib/accounts/find-account";
import type { Viewer } from "@/lib/accounts/viewer";
import { forumAudiences } from "@/lib/content/posts/audiences-of";
import { findOncePublic } from "@/lib/content/posts/post";
import { defineList } from "@/lib/lists/define-list";
import type { List } from "@/lib/lists/list";
import { valuesOf } from "@/lib/lists/page";
import type { Order } from "@/lib/lists/query";
import type { Id } from "@/lib/platform/ids/id";
import { makeKey, type Key } from "@/lib/platform/ids/key";
import { MAX_PAGE_SIZE } from "@/lib/platform/page-sizes";
import { db } from "@/lib/platform/postgres/database";
import {
  allThreadsByActivityList,
  allThreadsByDateList,
  allThreadsByHeatList,
  forumsList,
  pinnedThreadsList,
  startedThreadsList,
  threadsByActivityList,
  threadsByDateList,
  threadsByHeatList,
  type Thread,
} from "./entries";
import { getForum, slugSchema } from "./forum";
import { presentForums } from "./present-forums";
import { presentThreads } from "./present-threads";
import { forumSchema, threadSchema, type ForumView } from "./view";

export const allForums = defineList({
  params: z.object({}),
  orders: ["oldest", "newest"],
  value: forumSchema,
  open: async (_params, _order, viewer: Viewer) => ({
    list: forumsList(),
    audiences: await forumAudiences(viewer),
  }),
  present: presentForums,
});

const RANKED_LISTS: Partial<Record<Order, (forum: Id) => List>> = {
  active: threadsByActivityList,
  hot: threadsByHeatList,
};

export const forumThreads = defineList({
  params: z.object({ slug: slugSchema }),
  orders: ["active", "newest", "hot"],
  value: threadSchema,
  async open({ slug }, order, viewer: Viewer) {
    const { id } = await getForum(viewer, slug);
    const list = (RANKED_LISTS[order] ?? threadsByDateList)(id);
    return { list, formerKey: (thread) => formerKey(viewer, thread, (it) => it.forumId === id) };
  },
  present: presentThreads,
});

const SITE_RANKED_LISTS: Partial<Record<Order, () => List>> = {
  active: allThreadsByActivityList,
  hot: allThreadsByHeatList,
};

export const allThreads = defineList({
  params: z.object({}),
  orders: ["active", "newest", "hot"],
  value: threadSchema,
  open: async (_params, order, viewer: Viewer) => ({
    list: (SITE_RANKED_LISTS[order] ?? allThreadsByDateList)(),
    audiences: await forumAudiences(viewer),
    formerKey: (thread) => formerKey(viewer, thread, () => true),
  }),
  present: presentThreads,
});

export const userThreads = defineList({
  params: z.object({ handle: handleSchema }),
  orders: ["newest", "oldest"],
  value: threadSchema,
  async open({ handle }, _order, viewer: Viewer) {
    const { id } = await getAccount(handle);
    const list = startedThreadsList(id);
    return {
      list,
      audiences: await forumAudiences(viewer),
      formerKey: (thread) => formerKey(viewer, thread, (it) => it.authorId === id),
    };
  },
  present: presentThreads,
});

export const pinnedThreads = defineList({
  params: z.object({ slug: slugSchema }),
  orders: ["newest", "oldest"],
  value: threadSchema,
  open: async ({ slug }, _order, viewer: Viewer) => ({
    list: pinnedThreadsList((await getForum(viewer, slug)).id),
  }),
  present: presentThreads,
});

/** A thread that has lost all its posts has no last activity and no heat, so its start date is used. */
async function formerKey(
  viewer: Viewer,
  id: Id,
  belongs: (thread: Thread) => boolean,
): Promise<Key | undefined> {
  const [thread] = await db().select().from(threads).where(eq(threads.id, id));
  const wasThere = thread && belongs(thread) && (await findOncePublic(viewer, id));
  return wasThere ? makeKey(thread.publishedAt.getTime(), id) : undefined;
}

export async function readAllForums(viewer: Viewer): Promise<ForumView[]> {
  const forums: ForumView[] = [];
  let cursor: string | null | undefined;
  while (cursor !== null) {
    const { page } = await allForums.read(viewer, { cursor, limit: String(MAX_PAGE_SIZE) });
    forums.push(...valuesOf(page.items));
    cursor = page.next;
  }
  return forums;
}
