// Two transactions cannot deadlock if both take their locks in the same order. This file declares that order.

/** A transaction takes locks from the top down. It takes all of one kind in one statement, sorted by id. */
const LOCK_ORDER = [
  "idempotency key",
  "migrate",
  "rebalance",
  "site import",
  "records",
  "timeline",
  "media",
  /** Something that has no row: a pair of accounts, a repost, or a reader's recommendations. */
  "relation",
  "quotes",
  "posts",
  "polls",
  "counters",
  "accounts",
  "account standing",
  "thread writers",
  /** Which forums and groups there are, and who may do what in a forum. */
  "forum settings",
  "forums",
  "rerank",
  "threads",
  "conversations",
  "unread index",
  /** One member's dog-ears in threads, and their watches. */
  "reader",
  "inboxes",
  "lists",
  /** Whoever changes such a list already holds the list of all the post's comments. */
  "top comments",
  "tags",
  "review queue",
  "audit log",
] as const;
export type LockKind = (typeof LOCK_ORDER)[number];

/** These may be locked in several steps: a post before the scheduled posts that answer it, for example. */
const IN_STEPS: LockKind[] = ["posts", "top comments"];

/** The tests switch this on. Elsewhere nothing is recorded, and a deadlock is retried. */
export const lockChecks = { isOn: false };

/** The names that one transaction has locked, by kind. */
export type HeldLocks = Map<LockKind, Set<string>>;

/** Adds the locks to `held`, and throws if taking them now breaks the order. */
export function checkLockOrder(held: HeldLocks, kind: LockKind, names: string[]): void {
  const own = held.get(kind) ?? new Set();
  if (names.every((name) => own.has(name))) return;
  // An import takes locks in the order of its records. Imports run one at a time, and rely on the retry.
  if (held.has("records")) return;

  const from = LOCK_ORDER.indexOf(kind) + (IN_STEPS.includes(kind) ? 1 : 0);
  const later = LOCK_ORDER.slice(from).find((other) => held.has(other));
  if (later) throw new Error(`Lock order: "${kind}" was locked after "${later}".`);
  held.set(kind, new Set([...own, ...names]));
}
