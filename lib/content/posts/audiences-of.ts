import { readRelations } from "@/lib/accounts/relations/read-relations";
import type { Viewer } from "@/lib/accounts/viewer";
import { readableClosedForums } from "@/lib/content/forums/closed-forums";
import type { Audiences } from "@/lib/lists/merged-pins";
import type { Id } from "@/lib/platform/ids/id";

/** The viewer's audiences in a list that holds threads or their posts. */
export async function forumAudiences(viewer: Viewer): Promise<Audiences> {
  return { reader: viewer.id ?? "0", ids: await readableClosedForums(viewer) };
}

/** The viewer's audiences in an account's profile: its followers, if the viewer is one of them or the account itself. */
export async function profileAudiences(viewer: Viewer, account: Id): Promise<Audiences> {
  if (viewer.id === null) return { reader: "0", ids: [] };
  const isIn = viewer.id === account || (await readRelations(viewer, [account]))[0]?.following;
  return { reader: viewer.id, ids: isIn ? [account] : [] };
}

/** For a list of an account's posts of any kind. */
export async function authorAudiences(viewer: Viewer, account: Id): Promise<Audiences> {
  const [{ reader, ids }, own] = await Promise.all([
    forumAudiences(viewer),
    profileAudiences(viewer, account),
  ]);
  return { reader, ids: [...ids, ...own.ids] };
}
