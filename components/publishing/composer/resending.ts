// A send whose answer was lost may have arrived. Sending again under the same key then corrects what arrived.
import { diffChars } from "diff";
import type { DraftHandle } from "./drafts";

/** Unrelated texts differ in about 60% of their characters. */
const MAX_CHANGED_SHARE = 0.4;
/** Bounds the time that comparing two long texts takes. */
const MAX_CHANGED_CHARACTERS = 1000;

/** Tells a correction from a new text in the same box, which must not overwrite the post that arrived. */
export function isCorrection(sent: string, now: string): boolean {
  const [before, after] = [sent.trim(), now.trim()];
  if (before === "" || after === "") return true;
  if (after.includes(before) || before.includes(after)) return true;
  const allowed = Math.floor(MAX_CHANGED_SHARE * (before.length + after.length));
  const maxEditLength = Math.min(allowed, MAX_CHANGED_CHARACTERS);
  return diffChars(before, after, { maxEditLength }) !== undefined;
}

/** Returns the idempotency key. Also reopens the draft, so that its text gets the focus back if sending fails. */
export function keyForSending(draft: DraftHandle): string {
  const { body, sentBody = body } = draft;
  const earlier = isCorrection(sentBody, body) ? draft.idempotencyKey : undefined;
  // Not `randomUUID`, which a site served over plain HTTP does not have.
  const idempotencyKey = earlier ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  draft.change({ idempotencyKey, sentBody: body, isOpen: true });
  return idempotencyKey;
}
