// The reader's reactions on this page are stored apart from the posts, and override them. So neither a stale
// response nor a row that scrolls away undoes a reaction.
import type { BarePostView } from "@/lib/content/posts/view";
import type { Id } from "@/lib/platform/ids/id";
import { api } from "../../platform/api/client";
import { createStore, useEntry } from "../../platform/ui/store";

const ROUTES = { likes: "like", reposts: "repost", bookmarks: "bookmark", shares: "share" };
export type Kind = keyof typeof ROUTES;
type Choices = Partial<Record<Kind, boolean>>;

const shown = createStore<Record<Id, Choices>>({});
/** By route: the last choice that the site accepted, and the last request. */
const saved = new Map<string, boolean>();
const requests = new Map<string, Promise<void>>();

/** Shows the choice at once, and takes it back if the site refuses it. */
export async function react(id: Id, kind: Kind, isOn: boolean): Promise<void> {
  const route = `/posts/${id}/${ROUTES[kind]}`;
  const show = (choice: boolean | undefined): void =>
    shown.set({ ...shown.get(), [id]: { ...shown.get()[id], [kind]: choice } });
  const send = (): Promise<void> => api(isOn ? "PUT" : "DELETE", route, { keepalive: true });

  show(isOn);
  // Each request waits for the one before, so that quick presses reach the server in order.
  const request = requests.get(route)?.then(send, send) ?? send();
  requests.set(route, request);
  try {
    await request;
    saved.set(route, isOn);
  } finally {
    if (requests.get(route) === request) show(saved.get(route));
  }
}

export function useReactions(post: BarePostView): (kind: Kind) => { isOn: boolean; count: number } {
  const choices = useEntry(shown, post.id);
  return (kind) => {
    const wasOn = post.own.includes(kind);
    const isOn = choices?.[kind] ?? wasOn;
    return { isOn, count: post.counts[kind] + Number(isOn) - Number(wasOn) };
  };
}
