// A dog-ear names its list by an id that anyone can compute, and not by the route that guards the list.
import { canReadList } from "@/lib/access/lists";
import type { Member } from "@/lib/accounts/viewer";
import { findPost } from "@/lib/content/posts/post";
import { findOwnConversation } from "@/lib/delivery/messages/conversation";

export async function mayReadList(reader: Member, listName: string): Promise<boolean> {
  const [kind = "", of = ""] = listName.split(":");
  const post = kind === "likers" ? await findPost(of) : undefined;
  const conversation = kind === "messages" ? await findOwnConversation(reader.id, of) : undefined;
  return canReadList(reader, { kind, of, post, isParticipant: conversation !== undefined });
}
