import type { PostLocation } from "@/lib/content/posts/location";
import type { PostWithBody } from "@/lib/content/posts/view";
import type { Id } from "@/lib/platform/ids/id";
import type { ListActions } from "../../list/context";
import { api } from "../../platform/api/client";
import type { Writing } from "../../publishing/composer/writing";
import type { Draft } from "../../publishing/composer/drafts";

/** A thread to reply in, or a post to comment on. With neither, the author's profile. */
export interface Destination {
  threadId?: Id;
  parentId?: Id;
  /** A post to quote below the new post. */
  quoteId?: Id;
}

type Answer = { post: PostWithBody };

export async function sendPost(
  body: Destination & Writing & { place?: PostLocation; audience?: Draft["audience"] },
  idempotencyKey: string,
): Promise<PostWithBody> {
  return (await api<Answer>("POST", "/posts", { body, idempotencyKey })).post;
}

/** Shows the reader's new post. A hot list gets the post only after ranking, so there it opens the post's link. */
export function showOwnPost(list: Pick<ListActions<never>, "address" | "showOwn">, id: Id): void {
  if (list.address.order === "hot") location.assign(`/p/${id}`);
  else list.showOwn(id);
}

export async function fetchPost(id: Id): Promise<PostWithBody> {
  return (await api<Answer>("GET", `/posts/${id}`)).post;
}

export async function savePost(id: Id, body: Writing): Promise<PostWithBody> {
  return (await api<Answer>("PATCH", `/posts/${id}`, { body })).post;
}
