// Reads what an import has made, by the addresses that it had.
import type { ThreadView } from "@/lib/content/forums/view";
import type { PostView } from "@/lib/content/posts/view";
import type { Page } from "@/lib/lists/page";
import { findRefsAt } from "@/lib/transfer/records/old-urls";
import { findByRef, refKey } from "@/lib/transfer/records/refs";
import { anonymous } from "../api";
import type { Client } from "../client";

/** Also finds one that nobody may read. */
export async function threadIdOf(topic: number): Promise<string | undefined> {
  const [ref = ""] = (await findRefsAt([`/t/${topic}`])).values();
  const [post] = (await findByRef([refKey("discourse", ref)])).values();
  return post?.id;
}

export async function threadOf(topic: number, reader: Client = anonymous): Promise<ThreadView> {
  return (await reader.get<{ thread: ThreadView }>(`/threads/${await threadIdOf(topic)}`)).thread;
}

export async function postsOf(topic: number, reader: Client = anonymous): Promise<PostView[]> {
  const { items } = await reader.get<Page<PostView>>(`/threads/${await threadIdOf(topic)}/posts`, {
    limit: 200,
  });
  return items.flatMap((it) => (it.state === "live" ? it.value : []));
}

export const statusOf = async (topic: number, reader: Client = anonymous): Promise<number> =>
  (await reader.call("GET", `/threads/${await threadIdOf(topic)}`)).status;
