import { canEnter } from "@/lib/access/site";
import { refuseUnlessActive, type Viewer } from "@/lib/accounts/viewer";
import { Refusal } from "@/lib/platform/errors";
import { site } from "./site";

/** Refuses whoever may not enter a members-only site. */
export async function refuseOutsider(viewer: Viewer): Promise<void> {
  if (canEnter(viewer, await site.read())) return;
  if (viewer.id !== null) refuseUnlessActive(viewer);
  throw new Refusal(
    "unauthenticated",
    "This site is for its members. Sign in, or send an API token.",
  );
}
