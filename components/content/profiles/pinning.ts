import { useTranslations } from "next-intl";
import type { PostView } from "@/lib/content/posts/view";
import type { Profile } from "@/lib/content/profiles/get-profile";
import type { Id } from "@/lib/platform/ids/id";
import { api } from "../../platform/api/client";
import { createStore, useEntry } from "../../platform/ui/store";
import { toast } from "../../platform/ui/toasts";
import { fetchPost } from "../posts/requests";

/** By handle: the post that has been pinned since the page was rendered. */
const pinned = createStore<Record<string, PostView | null>>({});

/** By id: the reader's own posts as they have edited them since then, or null if they have deleted them. */
const changed = createStore<Record<Id, PostView | null>>({});

/** Tells a pinned copy of the post about an edit or a deletion. */
export function notePostChange(id: Id, now: PostView | null): void {
  changed.set({ ...changed.get(), [id]: now });
}

export function usePinned(handle: string, first: PostView | undefined): PostView | undefined {
  const chosen = useEntry(pinned, handle);
  const post = chosen === undefined ? first : chosen;
  const now = useEntry(changed, post?.id ?? "");
  return (now === undefined ? post : now) ?? undefined;
}

export async function fetchPinnedId(handle: string): Promise<Id | null> {
  const options = { cache: "no-cache" } as const;
  return (await api<{ account: Profile }>("GET", `/users/${handle}`, options)).account.pinnedPostId;
}

/** Returns a function that pins one of the member's own posts or, given null, unpins. It offers to undo that. */
export function usePinning(handle: string): (id: Id | null) => Promise<void> {
  const t = useTranslations("profiles");

  async function change(from: Id | null, to: Id | null): Promise<void> {
    if (to ?? from) await api(to ? "PUT" : "DELETE", `/posts/${to ?? from}/pin`);
    pinned.set({ [handle]: to ? await fetchPost(to) : null });
  }

  return async (id) => {
    const before = await fetchPinnedId(handle);
    await change(before, id);
    toast(t(id ? "wasPinned" : "wasUnpinned"), { undo: () => change(id, before) });
  };
}
