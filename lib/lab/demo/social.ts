// Follows, and the demo member's likes, bookmarks and messages.
import { SHARED_HANDLE } from "@/lib/accounts/shared-account";
import { MINUTE_MS } from "@/lib/platform/time";
import { DEMO_AUTHORS, type Handle } from "./authors";
import { dateOf, type Fields, type Generating } from "./fields";
import { READERS } from "./likes";
import { BOOKMARKS, CONVERSATIONS, LIKES } from "./script/member";

/** The demo member follows all the other authors. These are left to be recommended. */
const NOT_FOLLOWED = ["overdue", "last_chapter", "manzou"];
export const FOLLOWERS: Handle[] = ["night_reader", "spare_screws", "chake"];
const BETWEEN_MESSAGES_MS = 4 * MINUTE_MS;

export function* follows({ random }: Generating): Generator<Fields> {
  for (const followee of DEMO_AUTHORS) {
    const others = [...DEMO_AUTHORS, ...READERS].filter(
      (it) => it !== followee && random.chance(0.4),
    );
    for (const follower of NOT_FOLLOWED.includes(followee) ? others : [SHARED_HANDLE, ...others])
      yield { type: "follow", follower, followee };
  }
  for (const follower of FOLLOWERS) yield { type: "follow", follower, followee: SHARED_HANDLE };
}

export function* memberReactions({ now }: Generating): Generator<Fields> {
  const account = SHARED_HANDLE;
  const before = (index: number): string => dateOf(now - (index + 5) * MINUTE_MS);
  for (const [at, post] of LIKES.entries())
    yield { type: "like", account, post, likedAt: before(at) };
  for (const [at, post] of BOOKMARKS.entries())
    yield { type: "bookmark", account, post, createdAt: before(at) };
}

export function* conversations({ now }: Generating): Generator<Fields> {
  for (const [index, { age, unread, messages }] of CONVERSATIONS.entries()) {
    const conversation = `demo-conversation-${index + 1}`;
    const members = [...new Set(messages.map(([by]) => by))].map((account) => ({
      account,
      read: messages.length - (account === SHARED_HANDLE ? unread : 0),
    }));
    yield { type: "conversation", ref: conversation, direct: members.length === 2, members };
    for (const [at, [author, body]] of messages.entries()) {
      const publishedAt = dateOf(now - age - (messages.length - 1 - at) * BETWEEN_MESSAGES_MS);
      yield { type: "message", conversation, position: at + 1, author, body, publishedAt };
    }
  }
}
