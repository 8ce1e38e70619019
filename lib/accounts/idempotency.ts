// An answer is stored under its Idempotency-Key in the same transaction as its work. So the work is committed
// once, and a failure leaves the key free.
import { hash } from "node:crypto";
import { and, eq, lt, sql, type SQL } from "drizzle-orm";
import { idempotencyKeys } from "@/db/schema/idempotency";
import { Refusal } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import type { Job } from "@/lib/platform/jobs/job";
import { MAX_IDEMPOTENCY_KEY_CHARACTERS, MAX_KEPT_ANSWER_BYTES } from "@/lib/platform/limits";
import { db, transaction, tx, unnestRows } from "@/lib/platform/postgres/database";
import { lockThing } from "@/lib/platform/postgres/locks";

/** A request under an Idempotency-Key. */
export interface IdempotentRequest {
  accountId: Id;
  key: string;
  /** A digest of the path and the body. */
  request: string;
  /** If the route takes corrections: the same digest, without the text and the files. */
  outline?: string;
}

const LONG_ANSWER_BYTES = 8000;
/** Stands in the place of an answer. The key stays, so that the work is still not done twice. */
const FORGOTTEN = "forgotten";

export function readIdempotentRequest(
  accountId: Id,
  key: string,
  request: string,
  outline?: string,
): IdempotentRequest {
  if (key === "" || key.length > MAX_IDEMPOTENCY_KEY_CHARACTERS) {
    const problem = `must be 1 to ${MAX_IDEMPOTENCY_KEY_CHARACTERS} characters`;
    throw new Refusal("invalid_request", `Idempotency-Key: ${problem}`);
  }
  return {
    accountId,
    key,
    request: hash("sha256", request),
    outline: outline && hash("sha256", outline),
  };
}

/** Runs `work` in a transaction that also keeps its answer, unless the request is a repeat. */
export function once(
  request: IdempotentRequest,
  work: () => Promise<unknown>,
  { isSecret }: { isSecret: boolean },
): Promise<unknown> {
  const running = transaction(async () => {
    // A repeat waits here, and then does not begin. Not all work can be rolled back: a stored file cannot.
    await lockThing("idempotency key", `${request.accountId}:${request.key}`);
    if (await findEarlier(request)) throw alreadyDone("is given only once");
    const answer = await work();
    await keepAnswers([{ ...request, answer: isSecret ? null : answer }]);
    return answer;
  });
  return isSecret ? running : running.catch((error: unknown) => answerOfRepeat(request, error));
}

/** Call it in the transaction that does the work. It fails if a key is taken: see `answerOfRepeat`. */
export async function keepAnswers(
  answered: (IdempotentRequest & { answer: unknown })[],
): Promise<void> {
  if (answered.length === 0) return;
  const kept = answered.map(({ answer = null, ...request }) => ({
    ...request,
    json: JSON.stringify(answer),
  }));
  const table = unnestRows(kept, {
    account: ["bigint", (it) => it.accountId],
    key: ["text", (it) => it.key],
    request: ["text", (it) => it.request],
    outline: ["text", (it) => it.outline ?? null],
    answer: ["text", (it) => it.json],
  });
  await tx().execute(sql`
    insert into ${idempotencyKeys} (account_id, key, request, outline, answer)
    select account, key, request, outline, answer::json from ${table} order by account, key`);
  for (const { accountId, json } of kept)
    if (json.length > LONG_ANSWER_BYTES) await forgetOldest(accountId);
}

/** A long answer need not come with new content, as when a long draft is submitted over and over. */
async function forgetOldest(account: Id): Promise<void> {
  await tx().execute(sql`
    update ${idempotencyKeys} set answer = to_json(${FORGOTTEN}::text)
    where account_id = ${account} and key in (
      select key from (
        select key, sum(pg_column_size(answer)) over (order by created_at desc, key) as bytes
        from ${idempotencyKeys} where account_id = ${account} and pg_column_size(answer) > 100
      ) as kept where bytes > ${MAX_KEPT_ANSWER_BYTES})`);
}

/** For work that has failed. If its request is a repeat, this gives the first request's answer instead. */
export async function answerOfRepeat<Answer>(
  request: IdempotentRequest | undefined,
  failure: unknown,
): Promise<Answer> {
  const earlier = request && (await findEarlier(request));
  if (!earlier) throw failure;
  if (earlier.answer === FORGOTTEN) throw alreadyDone("is no longer kept");
  return earlier.answer as Answer;
}

/** What an earlier request under the same key did. */
export interface Earlier {
  answer: unknown;
  /** The two requests differ only in their text and files. */
  isOnlyReworded: boolean;
}

/**
 * If another request has used the key, `correct` changes what that one made, and its answer is kept instead. Or it
 * gives undefined, to say that nothing is left of the earlier request. The key is then free for this one.
 */
export async function correctEarlier<Answer>(
  now: IdempotentRequest,
  correct: (earlier: Earlier) => Promise<Answer | undefined>,
): Promise<Answer | undefined> {
  const [earlier] = await db().select().from(idempotencyKeys).where(isSameKey(now));
  if (!earlier?.outline || earlier.answer === FORGOTTEN) throw keyIsUsed();
  const isOnlyReworded = earlier.outline === now.outline;
  const answer = await correct({ answer: earlier.answer, isOnlyReworded });

  const isUnchanged = and(isSameKey(now), eq(idempotencyKeys.request, earlier.request));
  if (answer === undefined) await db().delete(idempotencyKeys).where(isUnchanged);
  else await db().update(idempotencyKeys).set({ request: now.request, answer }).where(isUnchanged);
  if (JSON.stringify(answer ?? null).length > LONG_ANSWER_BYTES)
    await transaction(() => forgetOldest(now.accountId));
  return answer;
}

const isSameKey = ({ accountId, key }: IdempotentRequest): SQL | undefined =>
  and(eq(idempotencyKeys.accountId, accountId), eq(idempotencyKeys.key, key));

export const keyIsUsed = (): Refusal =>
  new Refusal("conflict", "Idempotency-Key: was already used for another request", {
    detail: "key_used",
  });

function alreadyDone(fateOfAnswer: string): Refusal {
  return new Refusal("conflict", `Idempotency-Key: this was done, and its answer ${fateOfAnswer}`);
}

/** Refuses if the key was used for a different request. */
async function findEarlier(repeat: IdempotentRequest): Promise<{ answer: unknown } | undefined> {
  const [earlier] = await db().select().from(idempotencyKeys).where(isSameKey(repeat));
  if (earlier && earlier.request !== repeat.request) throw keyIsUsed();
  return earlier;
}

export const forgetIdempotencyKeys: Job = {
  name: "forget_idempotency_keys",
  schedule: "41 * * * *",
  async run() {
    const dayAgo = sql`now() - interval '1 day'`;
    await db().delete(idempotencyKeys).where(lt(idempotencyKeys.createdAt, dayAgo));
  },
};
