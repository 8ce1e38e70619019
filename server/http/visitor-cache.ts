// Whole answers for those who are not signed in, each reused for half a second or until a change.
import type { IncomingMessage } from "node:http";
import { LRUCache } from "lru-cache";
import { sessionCookieName } from "@/lib/accounts/session-cookie";
import { isRead } from "@/lib/http/exchange";
import { changesSoFar } from "@/lib/platform/process/changes";
import { countLookup } from "@/lib/platform/process/metrics";
import { processState } from "@/lib/platform/process/runtime";
import { currentRequest } from "@/lib/platform/requests/context";
import type { Answer } from "./answer";

const FRESH_MS = 500;
/** Only what is asked for again is kept, so that a crawl leaves nothing behind but its URLs. */
const MAX_KNOWN_URLS = 1000;
const MAX_ANSWERS = 100;
const MAX_ANSWER_BYTES = 500_000;

interface Kept {
  /** The time and the count of changes, from just before the answer was begun. */
  at: number;
  changes: number;
  /** Resolves to undefined if the answer turns out not to be for sharing. */
  answer: Promise<Answer | undefined>;
}

const cache = processState("visitor-cache", () => ({
  known: new LRUCache<string, true>({ max: MAX_KNOWN_URLS }),
  kept: new LRUCache<string, Kept>({ max: MAX_ANSWERS }),
}));

export function mayShare(request: IncomingMessage): boolean {
  const { authorization, cookie } = request.headers;
  const isVisitor = authorization === undefined && !cookie?.includes(sessionCookieName());
  return isVisitor && isRead(request) && !currentRequest()?.wantsFresh;
}

/** Whether this key has been asked for before. It has from now on. */
export function isAskedAgain(key: string): boolean {
  const { known } = cache();
  const isKnown = known.has(key);
  known.set(key, true);
  return isKnown;
}

/** Gives a fresh answer for this key, which may still be being made for an earlier visitor. */
export function findShared(key: string): Promise<Answer | undefined> | undefined {
  const kept = cache().kept.get(key);
  const isFresh = kept?.changes === changesSoFar() && performance.now() - kept.at < FRESH_MS;
  countLookup("answer", isFresh);
  return isFresh ? kept.answer : undefined;
}

/** Makes an answer, and offers it to other visitors if `pick` gives it back. */
export async function makeShared<Made>(
  key: string,
  make: () => Promise<Made>,
  pick: (made: Made) => Answer | undefined,
): Promise<Made> {
  const { known, kept } = cache();
  const begun = { at: performance.now(), changes: changesSoFar() };
  const making = make();
  if (known.get(key)) {
    const answer = making.then(pick).then(asReused, () => undefined);
    kept.set(key, { ...begun, answer });
  }
  const made = await making;
  if (pick(made)) known.set(key, true);
  return made;
}

function asReused(answer: Answer | undefined): Answer | undefined {
  if (!answer || answer.body.length > MAX_ANSWER_BYTES) return undefined;
  return { ...answer, headers: { ...answer.headers, age: "0" } };
}
