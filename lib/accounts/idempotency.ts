// A key is stored in the same transaction as its work. So a repeat that comes meanwhile waits, and a
// failure leaves the key free.
import { hash } from "node:crypto";
import { and, eq, lt, sql, type SQL } from "drizzle-orm";
import { idempotencyKeys } from "@/db/schema/idempotency";
import type { Id } from "@/lib/ids/id";
import { Refusal } from "@/lib/platform/errors";
import type { Job } from "@/lib/platform/jobs";
import { MAX_IDEMPOTENCY_KEY_CHARACTERS } from "@/lib/platform/limits";
import { db, given, transaction, type Transaction } from "@/lib/platform/postgres";

/** A request under an Idempotency-Key. */
export interface Attempt {
  accountId: Id;
  key: string;
  /** A digest. */
  request: string;
}

export function readAttempt(accountId: Id, key: string, request: string): Attempt {
  if (key === "" || key.length > MAX_IDEMPOTENCY_KEY_CHARACTERS) {
    const problem = `must be 1 to ${MAX_IDEMPOTENCY_KEY_CHARACTERS} characters`;
    throw new Refusal("invalid_request", `Idempotency-Key: ${problem}`);
  }
  return { accountId, key, request: hash("sha256", request) };
}

/** Does `work` once for a key, and gives its answer to every repeat. A secret one is never stored. */
export function once(
  attempt: Attempt,
  work: () => Promise<unknown>,
  { isSecret }: { isSecret: boolean },
): Promise<unknown> {
  return transaction(async (tx) => {
    const insert = tx.insert(idempotencyKeys).values(attempt);
    const [claimed] = await insert.onConflictDoNothing().returning();
    if (claimed) {
      const answer = await work();
      if (!isSecret) await tx.update(idempotencyKeys).set({ answer }).where(isKeyOf(attempt));
      return answer;
    }

    const earlier = await findEarlier(attempt);
    if (earlier && !isSecret) return earlier.answer;
    const problem = "this was done, and its answer is given only once";
    throw new Refusal("conflict", `Idempotency-Key: ${problem}`);
  });
}

/** For work that shares its transaction. It fails if a key is taken: see `answerOfRepeat`. */
export async function keepAnswers(
  tx: Transaction,
  answered: (Attempt & { answer: unknown })[],
): Promise<void> {
  if (answered.length === 0) return;
  const table = given(answered, {
    account: ["bigint", (it) => it.accountId],
    key: ["text", (it) => it.key],
    request: ["text", (it) => it.request],
    answer: ["text", (it) => JSON.stringify(it.answer)],
  });
  await tx.execute(sql`
    insert into ${idempotencyKeys} (account_id, key, request, answer)
    select account, key, request, answer::json from ${table} order by account, key`);
}

/** For such work that has failed. If it is a repeat, it has the first one's answer instead. */
export async function answerOfRepeat<Answer>(
  attempt: Attempt | undefined,
  failure: unknown,
): Promise<Answer> {
  const earlier = attempt && (await findEarlier(attempt));
  if (!earlier) throw failure;
  return earlier.answer as Answer;
}

async function findEarlier(attempt: Attempt): Promise<{ answer: unknown } | undefined> {
  const [earlier] = await db().select().from(idempotencyKeys).where(isKeyOf(attempt));
  if (!earlier || earlier.request === attempt.request) return earlier;
  throw new Refusal("conflict", "Idempotency-Key: was already used for another request");
}

function isKeyOf({ accountId, key }: Attempt): SQL | undefined {
  return and(eq(idempotencyKeys.accountId, accountId), eq(idempotencyKeys.key, key));
}

export const forgetIdempotencyKeys: Job = {
  name: "forget_idempotency_keys",
  schedule: "41 * * * *",
  async run() {
    const dayAgo = sql`now() - interval '1 day'`;
    await db().delete(idempotencyKeys).where(lt(idempotencyKeys.createdAt, dayAgo));
  },
};
