// A dog-ear names its list by an id that anyone can compute, and not by the route that guards the list.
import { eq } from "drizzle-orm";
import { forums } from "@/db/schema/forums";
import { canReadList, KINDS_OF_FORUM, KINDS_OF_POST } from "@/lib/access/lists";
import type { Member } from "@/lib/accounts/viewer";
import { findForums } from "@/lib/content/forums/forum";
import { authorAudiences, forumAudiences } from "@/lib/content/posts/audiences-of";
import { findPostFor } from "@/lib/content/posts/post";
import { findOwnConversation } from "@/lib/delivery/messages/conversation";
import { forAudience, namedList, type List } from "@/lib/lists/list";

const OF_AUTHORS = ["profile", "profile-hot", "replies", "media"];

/** The list and those of its parts that the reader may read. It is empty if they may not read the list. */
export async function readableLists(reader: Member, name: string): Promise<List[]> {
  const [kind = "", of = ""] = name.split(":");
  if (name.includes("@")) return [];
  const post = KINDS_OF_POST.includes(kind) ? await findPostFor(reader, of) : undefined;
  const seen = KINDS_OF_FORUM.includes(kind) ? await findForums(reader, eq(forums.id, of)) : [];
  const conversation = kind === "messages" ? await findOwnConversation(reader.id, of) : undefined;
  const facts = {
    kind,
    of,
    post,
    mayReadForum: seen.length > 0,
    isParticipant: conversation !== undefined,
  };
  if (!canReadList(reader, facts)) return [];

  const { ids } = OF_AUTHORS.includes(kind)
    ? await authorAudiences(reader, of)
    : post
      ? { ids: [] }
      : await forumAudiences(reader);
  return [null, ...ids].map((audience) => forAudience(namedList(name), audience));
}
