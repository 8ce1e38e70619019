// An admin's import of a whole community. It is previewed first, and written only when the admin starts it.
import { eq } from "drizzle-orm";
import { z } from "zod";
import { SITE_IMPORT_STATES, siteImports } from "@/db/schema/imports";
import type { Member } from "@/lib/accounts/viewer";
import { Refusal } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids/new-id";
import { enqueueSlow } from "@/lib/platform/jobs/slow-job";
import { db, transaction, tx } from "@/lib/platform/postgres/database";
import { lockWork } from "@/lib/platform/postgres/locks";
import { files } from "@/lib/platform/storage/files";
import { slugSchema } from "@/lib/platform/validation";
import { writeLog } from "@/lib/site/audit-log/write-log";
import { importResultSchema } from "@/lib/transfer/records/result";
import { DEFAULT_KEY_USER, forumAddressSchema, keyPartSchema } from "../discourse/forum-address";
import { storeArchive } from "../in-a-job";
import { uploadSchema } from "../uploads";

export const IMPORT_SITE = { name: "import_site" };

export type Row = typeof siteImports.$inferSelect;

const forum = slugSchema
  .optional()
  .describe("One forum for all threads. It is created if it is missing.");

export const siteUploadSchema = uploadSchema.pick({ name: true }).extend({ forum });

export const liveForumSchema = z.strictObject({
  url: forumAddressSchema.describe("The address of a running Discourse."),
  key: keyPartSchema
    .optional()
    .describe("An admin's API key there. It is kept until the import ends."),
  username: keyPartSchema.default(DEFAULT_KEY_USER).describe("The user that the key acts as."),
  forum,
});

export const siteImportSchema = z.object({
  name: z.string().describe("The file's name, or the forum's address."),
  isPreview: z.boolean().describe("Whether it only checks and counts."),
  state: z.enum(SITE_IMPORT_STATES),
  done: z.int(),
  total: z.int().nullable(),
  result: importResultSchema.nullable(),
  problem: z.string().nullable(),
});
export type SiteImport = z.output<typeof siteImportSchema>;

export async function findSiteImport(): Promise<SiteImport | null> {
  const [row] = await db().select().from(siteImports);
  return row ? siteImportSchema.parse(row) : null;
}

export async function previewUpload(
  path: string,
  options: z.output<typeof siteUploadSchema>,
): Promise<void> {
  const { file, name } = await storeArchive(path, options.name);
  try {
    await queuePreview({ name, file, forum: options.forum, isLive: false });
  } catch (error) {
    await files().remove(file);
    throw error;
  }
}

export function previewForum({
  url,
  key,
  username,
  forum,
}: z.output<typeof liveForumSchema>): Promise<void> {
  return queuePreview({ name: url, key: key ? { key, username } : null, forum, isLive: true });
}

const RESTING: Row["state"][] = ["previewed", "done", "failed"];

async function queuePreview(
  input: Pick<typeof siteImports.$inferInsert, "name" | "file" | "key" | "forum" | "isLive">,
): Promise<void> {
  const former = await transaction(async () => {
    await lockWork("site import");
    const [former] = await tx().delete(siteImports).returning();
    if (former && !RESTING.includes(former.state))
      throw new Refusal("conflict", "Another import is under way.", { detail: "still_importing" });
    const id = newId();
    await tx()
      .insert(siteImports)
      .values({ id, ...input, isPreview: true, state: "waiting" });
    await enqueueSlow(IMPORT_SITE, [{ id }]);
    return former;
  });
  if (former?.file) await files().remove(former.file);
}

/** A running forum is asked again, for what has changed since the preview. */
export async function startSiteImport(admin: Member): Promise<void> {
  await transaction(async () => {
    const [row] = await tx()
      .update(siteImports)
      .set({ id: newId(), isPreview: false, state: "waiting", done: 0, total: null, result: null })
      .where(eq(siteImports.state, "previewed"))
      .returning();
    if (!row)
      throw new Refusal("conflict", "No import has been previewed.", { detail: "not_previewed" });
    await enqueueSlow(IMPORT_SITE, [{ id: row.id }]);
    await writeLog(admin, { action: "start_import", details: { from: row.name } });
  });
}

/** An import that is under way stops. What it has written stays. */
export async function discardSiteImport(): Promise<void> {
  const [row] = await db().delete(siteImports).returning();
  if (row?.file) await files().remove(row.file);
}
