import { createHash } from "node:crypto";
import { and, eq, lt, sql } from "drizzle-orm";
import { idempotencyKeys } from "@/db/schema/http";
import type { Id } from "@/lib/ids/id";
import { Refusal } from "@/lib/platform/errors";
import type { Job } from "@/lib/platform/jobs";
import { MAX_IDEMPOTENCY_KEY_CHARACTERS } from "@/lib/platform/limits";
import { db, transaction } from "@/lib/platform/postgres";

interface Attempt {
  accountId: Id;
  key: string;
  path: string;
  body: string;
  isSecret: boolean;
}

/**
 * Does `work` once for a key, and gives its answer to every repeat. The key is stored in the same
 * transaction as the work, so a repeat that comes meanwhile waits, and a failure leaves the key free.
 */
export function once(attempt: Attempt, work: () => Promise<unknown>): Promise<unknown> {
  const { accountId, key } = attempt;
  if (key === "" || key.length > MAX_IDEMPOTENCY_KEY_CHARACTERS) {
    const problem = `must be 1 to ${MAX_IDEMPOTENCY_KEY_CHARACTERS} characters`;
    throw new Refusal("invalid_request", `Idempotency-Key: ${problem}`);
  }
  const request = createHash("sha256").update(`${attempt.path}\n${attempt.body}`).digest("hex");
  const isThisKey = and(eq(idempotencyKeys.accountId, accountId), eq(idempotencyKeys.key, key));

  return transaction(async (tx) => {
    const insert = tx.insert(idempotencyKeys).values({ accountId, key, request });
    const [claimed] = await insert.onConflictDoNothing().returning();
    if (claimed) {
      const answer = await work();
      if (!attempt.isSecret) await tx.update(idempotencyKeys).set({ answer }).where(isThisKey);
      return answer;
    }

    const [earlier] = await tx.select().from(idempotencyKeys).where(isThisKey);
    if (earlier?.request !== request)
      throw new Refusal("conflict", "Idempotency-Key: was already used for another request");
    if (attempt.isSecret)
      throw new Refusal(
        "conflict",
        "Idempotency-Key: this was done, and its answer is given only once",
      );
    return earlier.answer;
  });
}

export const forgetIdempotencyKeys: Job = {
  name: "forget_idempotency_keys",
  schedule: "41 * * * *",
  async run() {
    const dayAgo = sql`now() - interval '1 day'`;
    await db().delete(idempotencyKeys).where(lt(idempotencyKeys.createdAt, dayAgo));
  },
};
