import { unfolded } from "@/lib/content/markdown/folded";
import type { Id } from "@/lib/platform/ids/id";
import type { DraftHandle } from "../../publishing/composer/drafts";
import { localOf } from "../../publishing/composer/writing";
import { fetchPost } from "./requests";

/** Opens a post's editor with the rewrite that the reader left there, or else with the post as it is now. */
export async function startEditing(id: Id, draft: DraftHandle): Promise<void> {
  if (draft.isRewritten) return draft.change({ isOpen: true });
  const now = await fetchPost(id);
  const { body: whole, media } = now.edit ?? now;
  const { body, warning } = unfolded(whole);
  const title = now.threadTitle ?? undefined;
  const poll = now.poll && {
    options: now.poll.options.map(({ text }) => text),
    multiple: now.poll.multiple,
    closesAt: now.poll.closesAt ? localOf(new Date(now.poll.closesAt)) : undefined,
  };
  draft.change({ isOpen: true, body, warning, media, title, poll, isRewritten: false });
}
