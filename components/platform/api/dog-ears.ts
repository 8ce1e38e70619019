// Where a reader stopped is kept on their account or, signed out, in their browser.
import type { Viewer } from "@/lib/accounts/viewer";
import type { DogEar } from "@/lib/discovery/dog-ears/dog-ears";
import type { Unread } from "@/lib/discovery/dog-ears/unread";
import { chunks } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { MAX_PAGE_SIZE } from "@/lib/platform/page-sizes";
import { api } from "./client";
import { recall, remember } from "./storage";

export interface DogEarAddress {
  list: string;
  /** The list's key in browser storage. A forum's rows can compute a thread's route, but not its list's id. */
  route: string;
}

/** `rank` counts from the oldest item. The browser has no sort keys, so it compares ranks to see which is further. */
export type CountedDogEar = DogEar & { rank: number };

const inBrowser = (route: string): CountedDogEar | undefined =>
  recall("localStorage", `dog-ear:${route}`);

export async function loadDogEar(
  viewer: Viewer,
  { list, route }: DogEarAddress,
): Promise<DogEar | null> {
  if (viewer.id === null) return inBrowser(route) ?? null;
  return (await api<{ dogEar: DogEar | null }>("GET", `/dog-ears/${list}`)).dogEar;
}

export function saveDogEar(
  viewer: Viewer,
  { list, route }: DogEarAddress,
  now: CountedDogEar,
): void {
  const { item, furthest } = now;
  if (viewer.id !== null) {
    // Ignore a failure: the next save replaces this one.
    api("PUT", `/dog-ears/${list}`, { body: { item, furthest }, keepalive: true }).catch(
      () => undefined,
    );
    return;
  }
  const before = inBrowser(route);
  remember(
    "localStorage",
    `dog-ear:${route}`,
    before && before.rank > now.rank ? { ...before, item } : now,
  );
}

/** By thread. A thread that the reader has never opened, and does not watch, is left out. */
export type Reading = Record<Id, Unread[string] | "read">;

export async function loadReading(viewer: Viewer, threads: Id[]): Promise<Reading> {
  const asked = threads.flatMap((thread) => {
    if (viewer.id !== null) return thread;
    const seen = inBrowser(`/threads/${thread}/posts`)?.furthest;
    return seen ? `${thread}:${seen}` : [];
  });
  const reading: Reading = {};
  for (const some of chunks(asked, MAX_PAGE_SIZE)) {
    const params = { threads: some.join() };
    const { unread, read } = await api<{ unread: Unread; read: Id[] }>("GET", "/unread", {
      params,
    });
    Object.assign(reading, unread, Object.fromEntries(read.map((id) => [id, "read"])));
  }
  return reading;
}
