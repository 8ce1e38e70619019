// What a member has not read, as each of the routes tells it.
import { expect } from "vitest";
import type { Badges } from "@/lib/delivery/notifications/badges";
import type { Unread } from "@/lib/discovery/dog-ears/unread";
import type { UnreadThread } from "@/lib/discovery/dog-ears/unread-threads";
import { valuesOf, type Page } from "@/lib/lists/page";
import type { Id } from "@/lib/platform/ids/id";
import type { Client } from "./client";

export async function readUpTo(reader: Client, thread: Id, post: Id): Promise<void> {
  const { list } = await reader.get(`/threads/${thread}/posts`, { limit: 1 });
  await reader.send("PUT", `/dog-ears/${list}`, { item: post, furthest: post });
}

/** Gives `/me/unread` by thread, once the badges and the counts of these threads have agreed with it. */
export async function unreadOf(
  reader: Client,
  threads: { id: Id }[],
): Promise<Record<Id, UnreadThread["unread"]>> {
  const page = await reader.get<Page<UnreadThread>>("/me/unread");
  const listed = valuesOf(page.items);
  expect(listed).toHaveLength(page.items.length);

  const unreadByForum: Record<string, number> = {};
  for (const { forum } of listed) unreadByForum[forum] = (unreadByForum[forum] ?? 0) + 1;
  const badges = await reader.get<Badges>("/me/badges");
  expect([badges.unread, badges.unreadByForum]).toEqual([listed.length, unreadByForum]);

  const counts = await reader.get<{ unread: Unread }>("/unread", {
    threads: threads.map(({ id }) => id).join(),
  });
  expect(counts.unread).toEqual(
    Object.fromEntries(listed.map(({ id, unread: { count, first } }) => [id, { count, first }])),
  );
  return Object.fromEntries(listed.map(({ id, unread }) => [id, unread]));
}
