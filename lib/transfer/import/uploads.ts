// An archive that a member uploads waits in the store, so that any process can import it.
import { eq, isNull } from "drizzle-orm";
import { z } from "zod";
import { IMPORT_STATES, imports } from "@/db/schema/imports";
import type { Member } from "@/lib/accounts/viewer";
import { Refusal } from "@/lib/platform/errors";
import { enqueueSlow } from "@/lib/platform/jobs/slow-job";
import { db, transaction, tx } from "@/lib/platform/postgres/database";
import { files } from "@/lib/platform/storage/files";
import { textUpTo } from "@/lib/platform/validation";
import { screen } from "@/lib/publishing/reviews/screen";
import { importResultSchema } from "@/lib/transfer/records/result";
import { timezoneSchema } from "./format";
import { storeArchive } from "./in-a-job";

export const IMPORT_UPLOAD = { name: "import_upload" };
export const LONG_LANE = "long_imports";

/** A larger archive starts in the long lane, because an import that is moved there must start again. */
export const QUICK_IMPORT = { maxBytes: 20_000_000 };

export const uploadSchema = z.object({
  name: textUpTo(1000).default("archive").describe("The file's name, for messages."),
  timezone: timezoneSchema.optional(),
});

export const ownImportSchema = z.object({
  name: z.string(),
  state: z.enum(IMPORT_STATES),
  done: z.int().describe("Records read or, once it is writing, written."),
  total: z.int().nullable(),
  result: importResultSchema.nullable(),
  problem: z.string().nullable(),
});
export type OwnImport = z.output<typeof ownImportSchema>;

export async function findOwnImport(member: Member): Promise<OwnImport | null> {
  const [row] = await db().select().from(imports).where(eq(imports.accountId, member.id));
  return row ? ownImportSchema.parse(row) : null;
}

export async function queueImport(
  member: Member,
  path: string,
  options: z.output<typeof uploadSchema>,
): Promise<void> {
  if ((await screen(member, { body: "", html: "", media: [] }))?.causes.includes("new_account")) {
    const message = "A new account's posts are reviewed here, so it cannot import yet.";
    throw new Refusal("forbidden", message, { detail: "too_new_to_import" });
  }

  const { file, name, size } = await storeArchive(path, options.name);
  const lane = size > QUICK_IMPORT.maxBytes ? LONG_LANE : undefined;
  const fresh = {
    name,
    file,
    timezone: options.timezone ?? null,
    state: "waiting" as const,
    done: 0,
    total: null,
    result: null,
    problem: null,
  };
  const isQueued = await transaction(async () => {
    const [row] = await tx()
      .insert(imports)
      .values({ accountId: member.id, ...fresh })
      .onConflictDoUpdate({ target: imports.accountId, set: fresh, setWhere: isNull(imports.file) })
      .returning();
    if (row) await enqueueSlow(IMPORT_UPLOAD, [{ id: file, lane }]);
    return row !== undefined;
  });
  if (isQueued) return;
  await files().remove(file);
  throw new Refusal("conflict", "Your last archive is still being imported.", {
    detail: "still_importing",
  });
}
