import { and, eq, not, or, sql, type SQL } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { attachments, uploads } from "@/db/schema/media";
import { purges } from "@/db/schema/purges";
import type { Id } from "@/lib/platform/ids/id";
import { drain } from "@/lib/platform/jobs/batches";
import type { Job } from "@/lib/platform/jobs/job";
import { UNUSED_UPLOAD_DAYS } from "@/lib/platform/limits";
import { daysAgo, db, isAnyOf, transaction, tx } from "@/lib/platform/postgres/database";
import { lockWork, holdOffWork } from "@/lib/platform/postgres/locks";
import { files } from "@/lib/platform/storage/files";

const UPLOADS_PER_BATCH = 1000;

/** Whether a row of `uploads` is its owner's avatar or banner. */
export const isOnProfile = sql`exists (
  select from ${accounts} where accounts.id = owner_id and file in (avatar, banner))`;

const isUnused = sql`(
  not exists (select from ${attachments} where upload_id = uploads.id) and not ${isOnProfile}
  and not exists (select from ${purges} where account_id = owner_id and file in (avatar, banner)))`;

export const hasFile = (name: string): SQL | undefined =>
  or(eq(uploads.file, name), eq(uploads.preview, name));

/** Makes the sweep wait, so that a file is not deleted just as another upload comes to share it. */
export async function holdOffSweeping(): Promise<void> {
  await holdOffWork("media");
}

export const sweepMedia: Job = {
  name: "sweep_media",
  schedule: "37 4 * * *",
  isBacklog: true,
  run: () =>
    drain({
      next: findUnused,
      async work(ids) {
        for (const id of ids) await transaction(() => sweep(id));
      },
      fullBatch: UPLOADS_PER_BATCH,
    }),
};

async function findUnused(except: Id[]): Promise<Id[]> {
  const isOld = sql`${uploads.createdAt} < ${daysAgo(UNUSED_UPLOAD_DAYS)}`;
  const isDue = and(isOld, isUnused, not(isAnyOf(uploads.id, except, "bigint")));
  const unused = await db()
    .select({ id: uploads.id })
    .from(uploads)
    .where(isDue)
    .limit(UPLOADS_PER_BATCH);
  return unused.map(({ id }) => id);
}

/** Deletes an upload that nothing uses, and those of its files that no other upload has. */
export async function sweep(id: Id): Promise<void> {
  await lockWork("media");
  const [swept] = await tx()
    .delete(uploads)
    .where(and(eq(uploads.id, id), isUnused))
    .returning();
  for (const name of new Set(swept && [swept.file, swept.preview])) {
    if ((await tx().$count(uploads, hasFile(name))) === 0) await files().remove(name);
  }
}
