"use client";

import { useTranslations } from "next-intl";
import { createContext, use, type ReactNode } from "react";
import { canWrite } from "@/lib/access/roles";
import { isLockedTo } from "@/lib/access/writing";
import type { ThreadView } from "@/lib/content/forums/view";
import { isRefusal } from "@/lib/platform/errors";
import { api } from "../../platform/api/client";
import { useWatched } from "../../platform/api/use-watched";
import { useSite } from "../../site/providers";

const POLL_WITHOUT_SOCKET_MS = 5000;

/** What a moderator can change. It leaves out the counts, so that a new reply does not render the page again. */
const CHANGEABLE = [
  "title",
  "forum",
  "forumName",
  "locked",
  "mayReply",
  "mayModerate",
  "marksAnswers",
  "answerId",
] as const;
type ThreadState = Pick<ThreadView, (typeof CHANGEABLE)[number]> & { isMerged?: boolean };

const stateOf = (thread: ThreadView): ThreadState =>
  Object.fromEntries(CHANGEABLE.map((name) => [name, thread[name]])) as ThreadState;

async function load(route: string, first: ThreadView): Promise<ThreadState | "gone"> {
  try {
    return stateOf((await api<{ thread: ThreadView }>("GET", route)).thread);
  } catch (error) {
    if (!isRefusal(error) || error.code !== "not_found") throw error;
    // The reader of a merged thread keeps their pages, as in a locked one.
    return error.detail === "merged"
      ? { ...stateOf(first), locked: true, mayModerate: false, isMerged: true }
      : "gone";
  }
}

const ThreadContext = createContext<ThreadState | "gone" | undefined>(undefined);

/** Keeps a thread's state up to date for everything inside it. */
export function LiveThread({
  thread,
  children,
}: {
  thread: ThreadView;
  children: ReactNode;
}): ReactNode {
  const route = `/threads/${thread.id}`;
  const state = useWatched(route, `${route}/posts`, stateOf(thread), {
    load: (route) => load(route, thread),
    // A hint names the opening post when the thread itself changes. Any restored post brings a thread back.
    isOutdatedBy: ({ changed }, known) =>
      changed === "all" ||
      known === "gone" ||
      changed.some((id) => id === thread.id || id === known.answerId),
    pollWithoutSocketMs: POLL_WITHOUT_SOCKET_MS,
  });
  return <ThreadContext value={state}>{children}</ThreadContext>;
}

/** The page's thread as it is now. Undefined on a page that belongs to no thread. */
export function useThread(): ThreadState | "gone" | undefined {
  return use(ThreadContext);
}

/** Why the viewer may not write in the page's thread now, if they may not. */
export function useClosure(): "locked" | "readOnly" | "gone" | undefined {
  const thread = useThread();
  const { viewer } = useSite();
  if (thread === "gone" || !thread) return thread;
  if (isLockedTo(thread, thread.locked)) return "locked";
  return canWrite(viewer) && !thread.mayReply ? "readOnly" : undefined;
}

/** The note for a composer that was open when its thread closed. */
export function useClosureNote(): string | undefined {
  const t = useTranslations("forums.cannotSend");
  const closure = useClosure();
  return closure && t(closure);
}

export function ThreadTitle(): ReactNode {
  const t = useTranslations("forums");
  const thread = useThread();
  return thread === "gone" ? t("gone") : thread?.title;
}
