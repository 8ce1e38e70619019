import { canSeeThread } from "@/lib/access/forums";
import { authorize, type Viewer } from "@/lib/accounts/viewer";
import { slotsFor, type Slot } from "@/lib/lists/page";
import { found } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { loadThreads } from "./load-threads";
import type { ThreadView } from "./view";

export async function presentThreads(viewer: Viewer, ids: Id[]): Promise<Slot<ThreadView>[]> {
  const loaded = await loadThreads(viewer, ids);
  const visible = loaded.flatMap((it) => (canSeeThread(viewer, it) ? it.thread : []));
  const hidden = new Set(loaded.flatMap(({ thread, isHidden }) => (isHidden ? thread.id : [])));
  return slotsFor(ids, visible, ({ id }) => hidden.has(id));
}

/** Ignores mutes and blocks of the thread's starter, because others' replies can still be read. */
export async function findThread(viewer: Viewer, id: Id): Promise<ThreadView | undefined> {
  const [loaded] = await loadThreads(viewer, [id]);
  return loaded && canSeeThread(viewer, loaded) ? loaded.thread : undefined;
}

export async function getThread(viewer: Viewer, id: Id): Promise<ThreadView> {
  return found(await findThread(viewer, id), "thread");
}

/** Gives a thread to its starter, even if its opening post is not published yet. */
export async function getOwnThread(viewer: Viewer, id: Id): Promise<ThreadView> {
  const [loaded] = await loadThreads(viewer, [id]);
  return found(
    loaded?.mayRead && loaded.thread.author.id === viewer.id ? loaded.thread : undefined,
    "thread",
  );
}

/** Refuses unless the viewer is staff, or a moderator of the thread's forum. */
export async function getModeratedThread(viewer: Viewer, id: Id): Promise<ThreadView> {
  const thread = await getThread(viewer, id);
  authorize(thread.mayModerate, "Only a moderator of its forum may do this.");
  return thread;
}
