import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { Member } from "@/lib/accounts/viewer";
import type { ReceivedFile } from "@/lib/content/media/inspect";
import { drawPicture } from "@/lib/content/media/site-pictures";
import type { Refusal } from "@/lib/platform/errors";
import type { Preferences } from "@/lib/platform/postgres/preferences";
import { classifierSecret, rules, rulesSchema, type Rules } from "@/lib/publishing/reviews/rules";
import { writeLog, type AuditEntry } from "@/lib/site/audit-log/write-log";
import { findContradiction } from "@/lib/site/contradictions";
import { storePicture, type SitePicture } from "@/lib/site/look/picture-files";
import { site, type SiteLink, type SiteSettings, type StoredSite } from "@/lib/site/site";

const LOGGED_CHARACTERS = 200;

export const rulesAnswerSchema = z.object({
  rules: rulesSchema,
  classifierSecret: z.string().describe("Signs what the classifier is sent."),
});
export type RulesAnswer = z.output<typeof rulesAnswerSchema>;

export async function getRules(): Promise<RulesAnswer> {
  return { rules: await rules.read(), classifierSecret: await classifierSecret() };
}

export const changeSite = (admin: Member, fields: Partial<SiteSettings>): Promise<StoredSite> =>
  change<StoredSite>(admin, "edit_site", site, fields, findContradiction);

/** Without a file, the picture is removed. */
export async function changePicture(
  admin: Member,
  picture: SitePicture,
  file?: ReceivedFile,
): Promise<StoredSite> {
  const drawn = file ? await drawPicture(picture, file) : null;
  const isSame = (await site.read())[picture]?.digest === drawn?.digest;
  const entry: AuditEntry = { action: "edit_site", details: { [picture]: drawn ? "✓" : "✗" } };
  await storePicture(picture, drawn, () => writeLog(admin, ...(isSame ? [] : [entry])));
  return site.read();
}

export const changeRules = (admin: Member, fields: Partial<Rules>): Promise<Rules> =>
  change(admin, "edit_rules", rules, fields);

async function change<T extends object>(
  admin: Member,
  action: AuditEntry["action"],
  preferences: Preferences<T>,
  fields: Partial<T>,
  findRefusal?: (settings: T) => Refusal | undefined,
): Promise<T> {
  const before = await preferences.read();
  const changed = Object.entries(fields).filter(
    ([name, value]) => !isDeepStrictEqual(value, before[name as keyof T]),
  );
  const details = Object.fromEntries(
    changed.map(([name, value]) => [name, summaryOf(name, value, before[name as keyof T])]),
  );
  return preferences.change(fields, async (settings) => {
    // Checked under the row's lock, because two changes that are each fine may contradict each other.
    const refusal = findRefusal?.(settings);
    if (refusal) throw refusal;
    await writeLog(admin, ...(changed.length > 0 ? [{ action, details }] : []));
  });
}

function summaryOf(name: string, value: unknown, former: unknown): string {
  if (name === "links") return (value as SiteLink[]).map(({ label }) => label).join(", ") || "—";
  if (Array.isArray(value) && Array.isArray(former)) {
    const only = (these: unknown[], those: unknown[], sign: string): string[] =>
      these.filter((word) => !those.includes(word)).map((word) => sign + String(word));
    return [...only(value, former, "+"), ...only(former, value, "−")].join(", ");
  }
  if (typeof value === "boolean") return value ? "✓" : "✗";
  // Moderators read the log, and the rest of a URL may be a key.
  if (typeof value === "string")
    return name === "classifier" ? new URL(value).host : startOf(value);
  return typeof value === "number" ? String(value) : "—";
}

function startOf(text: string): string {
  const characters = [...text];
  const start = characters.slice(0, LOGGED_CHARACTERS).join("");
  return characters.length > LOGGED_CHARACTERS ? `${start}…` : start || "—";
}
