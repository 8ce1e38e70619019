// "Continue reading": each member's own list, which is copied from the unread index when they ask for it.
import { sql } from "drizzle-orm";
import { z } from "zod";
import { signedIn, type Member, type Viewer } from "@/lib/accounts/viewer";
import { presentThreads } from "@/lib/content/forums/present-threads";
import { threadSchema } from "@/lib/content/forums/view";
import { threadList } from "@/lib/content/posts/entries";
import {
  mutedUnreadThreads,
  selectUnreadThreads,
} from "@/lib/delivery/notifications/count-threads";
import { positionsOf } from "@/lib/lists/beyond";
import { changeLists } from "@/lib/lists/change-lists";
import { changesToMatch } from "@/lib/lists/changes-to-match";
import { defineList } from "@/lib/lists/define-list";
import type { Slot } from "@/lib/lists/page";
import { keyOfRow } from "@/lib/lists/sql";
import type { Id } from "@/lib/platform/ids/id";
import { READ_PATIENCE_MS } from "@/lib/platform/limits";
import { array } from "@/lib/platform/postgres/database";
import { lockThing, unlessLocked } from "@/lib/platform/postgres/locks";
import { countUnread } from "./unread";
import { unreadList } from "./unread-index";

export const unreadContent = { kinds: ["unread"] };

const unreadThreadSchema = z.object({
  ...threadSchema.shape,
  unread: z.object({
    count: z.int(),
    first: z.string().describe("The id of the first unread post."),
    position: z.int().describe("That post's position in the thread, from 1."),
  }),
});
export type UnreadThread = z.output<typeof unreadThreadSchema>;

export const unreadThreads = defineList({
  params: z.object({}),
  orders: ["active"],
  value: unreadThreadSchema,
  open(_params, _order, viewer: Viewer) {
    const member = signedIn(viewer);
    return { list: unreadList(member.id), catchUp: () => copyFromIndex(member) };
  },
  present: presentUnread,
});

async function copyFromIndex(member: Member): Promise<void> {
  const { id, role } = member;
  const list = unreadList(id);
  const due = sql`
    select ${keyOfRow(sql`coalesce(last_post_at, published_at)`, sql`id`)} as key
    from (${selectUnreadThreads(sql`${id}::bigint`, sql`${role}::text`)}) as unread
    where id <> all(${array(await mutedUnreadThreads(member), "bigint")})`;
  return unlessLocked(READ_PATIENCE_MS, async () => {
    await lockThing("relation", list.name);
    await changeLists(await changesToMatch(list, due));
  });
}

/** A thread that has been read since the pin has left the list, so its slot is `gone`. */
async function presentUnread(viewer: Viewer, ids: Id[]): Promise<Slot<UnreadThread>[]> {
  const [slots, counts] = await Promise.all([
    presentThreads(viewer, ids),
    countUnread(
      viewer,
      ids.map((id) => [id]),
    ),
  ]);
  const counted = Object.entries(counts);
  const positions = await positionsOf(
    counted.map(([id, { first }]) => ({ list: threadList(id).id, item: first })),
  );
  const positionIn = new Map(counted.map(([id], at) => [id, positions[at]]));
  return slots.map((slot) => {
    if (slot.state !== "live") return { state: slot.state };
    const [unread, position] = [counts[slot.value.id], positionIn.get(slot.value.id)];
    if (!unread || !position) return { state: "gone" };
    return { state: "live", value: { ...slot.value, unread: { ...unread, position } } };
  });
}
