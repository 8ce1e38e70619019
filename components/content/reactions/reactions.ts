// The reader's reactions and votes on this page are stored apart from the posts, and override them. So neither a stale
// response nor a row that scrolls away undoes a reaction.
import type { BarePostView } from "@/lib/content/posts/view";
import type { Id } from "@/lib/platform/ids/id";
import { api } from "../../platform/api/client";
import { createStore, useEntry } from "../../platform/ui/store";

const ROUTES = { likes: "like", reposts: "repost", bookmarks: "bookmark", shares: "share" };
export type Kind = keyof typeof ROUTES;
type Choices = Partial<Record<Kind, boolean> & { vote: number[] }>;

const shown = createStore<Record<Id, Choices>>({});
/** By route: the last choice that the site accepted, and the last request. */
const saved = new Map<string, boolean | number[]>();
const requests = new Map<string, Promise<void>>();

export const react = (id: Id, kind: Kind, isOn: boolean): Promise<void> =>
  choose(id, kind, isOn, ROUTES[kind]);

export const vote = (id: Id, options: number[]): Promise<void> =>
  choose(id, "vote", options, "vote", { options });

/** Shows the choice at once, and takes it back if the site refuses it. */
async function choose(
  id: Id,
  kind: keyof Choices,
  choice: boolean | number[],
  path: string,
  body?: object,
): Promise<void> {
  const route = `/posts/${id}/${path}`;
  const show = (now: typeof choice | undefined): void =>
    shown.set({ ...shown.get(), [id]: { ...shown.get()[id], [kind]: now } });
  const send = (): Promise<void> =>
    api(choice ? "PUT" : "DELETE", route, { body, keepalive: true });

  show(choice);
  // Each request waits for the one before, so that quick presses reach the server in order.
  const request = requests.get(route)?.then(send, send) ?? send();
  requests.set(route, request);
  try {
    await request;
    saved.set(route, choice);
  } finally {
    if (requests.get(route) === request) show(saved.get(route));
  }
}

export const useChoices = (id: Id): Choices | undefined => useEntry(shown, id);

export function useReactions(post: BarePostView): (kind: Kind) => { isOn: boolean; count: number } {
  const choices = useChoices(post.id);
  return (kind) => {
    const wasOn = post.own.includes(kind);
    const isOn = choices?.[kind] ?? wasOn;
    return { isOn, count: post.counts[kind] + Number(isOn) - Number(wasOn) };
  };
}
