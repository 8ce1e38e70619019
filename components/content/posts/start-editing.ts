import type { Id } from "@/lib/platform/ids/id";
import type { DraftHandle } from "../../publishing/composer/drafts";
import { fetchPost } from "./requests";

/** Opens a post's editor with the rewrite that the reader left there, or else with the post as it is now. */
export async function startEditing(id: Id, draft: DraftHandle): Promise<void> {
  if (draft.isRewritten) return draft.change({ isOpen: true });
  const now = await fetchPost(id);
  const { body, media } = now.edit ?? now;
  const title = now.threadTitle ?? undefined;
  draft.change({ isOpen: true, body, media, title, isRewritten: false });
}
