import { eq } from "drizzle-orm";
import { z } from "zod";
import { threads } from "@/db/schema/forums";
import type { Id } from "@/lib/ids/id";
import type { Key } from "@/lib/ids/key";
import { defineList } from "@/lib/lists/define-list";
import type { List } from "@/lib/lists/list";
import { db } from "@/lib/platform/postgres";
import { findOncePublic } from "@/lib/posts/post-lists";
import { getForum, slugSchema } from "./forum";
import { forumsList, placesOfThread, threadsByActivityList, threadsByDateList } from "./lists";
import { presentForums } from "./present-forums";
import { presentThreads } from "./present-threads";
import { forumSchema, threadSchema } from "./view";

export const allForums = defineList({
  params: z.object({}),
  orders: ["oldest", "newest"],
  value: forumSchema,
  open: () => ({ list: forumsList() }),
  present: presentForums,
});

export const forumThreads = defineList({
  params: z.object({ slug: slugSchema }),
  orders: ["active", "newest"],
  value: threadSchema,
  async open({ slug }, order) {
    const { id } = await getForum(slug);
    const list = order === "active" ? threadsByActivityList(id) : threadsByDateList(id);
    return { list, formerKey: (thread) => formerKey(list, thread) };
  },
  present: presentThreads,
});

/** A thread that has lost all its posts has no last activity, so it is placed by its start. */
async function formerKey(list: List, id: Id): Promise<Key | undefined> {
  const [thread] = await db().select().from(threads).where(eq(threads.id, id));
  if (!thread || !(await findOncePublic(id))) return undefined;
  const places = placesOfThread({ ...thread, lastPostAt: thread.publishedAt });
  return places.find((place) => place.list.id === list.id)?.key;
}
