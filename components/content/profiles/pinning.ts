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

export function usePinned(handle: string, first: PostView | undefined): PostView | undefined {
  const now = useEntry(pinned, handle);
  return now === undefined ? first : (now ?? undefined);
}

/** Returns a function that pins one of the member's own posts or, given null, unpins. It offers to undo that. */
export function usePinning(handle: string): (id: Id | null) => Promise<void> {
  const t = useTranslations("profiles");

  async function change(from: Id | null, to: Id | null): Promise<void> {
    if (to ?? from) await api(to ? "PUT" : "DELETE", `/posts/${to ?? from}/pin`);
    pinned.set({ [handle]: to ? await fetchPost(to) : null });
  }

  return async (id) => {
    const { account: profile } = await api<{ account: Profile }>("GET", `/users/${handle}`, {
      cache: "no-cache",
    });
    await change(profile.pinnedPostId, id);
    toast(t(id ? "wasPinned" : "wasUnpinned"), { undo: () => change(id, profile.pinnedPostId) });
  };
}
