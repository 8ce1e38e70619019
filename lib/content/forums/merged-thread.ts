import type { Viewer } from "@/lib/accounts/viewer";
import { findOncePublic } from "@/lib/content/posts/post";
import { found, Refusal } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { findThread } from "./present-threads";
import type { ThreadView } from "./view";

/** A thread has the id of its opening post. After a merge, that post is a reply in the thread that this gives. */
export async function findMergedInto(viewer: Viewer, id: Id): Promise<Id | undefined> {
  const into = (await findOncePublic(viewer, id))?.threadId;
  return into && into !== id ? into : undefined;
}

/** Like `getThread`, but the refusal for a thread that was merged says where it went. */
export async function getThreadOrWhereabouts(viewer: Viewer, id: Id): Promise<ThreadView> {
  const thread = await findThread(viewer, id);
  const into = thread ? undefined : await findMergedInto(viewer, id);
  if (into)
    throw new Refusal("not_found", `No such thread. This post is in the thread ${into}.`, {
      detail: "merged",
    });
  return found(thread, "thread");
}
