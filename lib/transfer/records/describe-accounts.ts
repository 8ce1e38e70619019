// Applies the profile fields of account records. They fill in what is blank, and overwrite nothing.
import { randomUUID } from "node:crypto";
import { eq, sql } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { authUsers } from "@/db/schema/auth";
import { isStaff } from "@/lib/access/roles";
import { uncacheAccounts } from "@/lib/accounts/credential-cache";
import { changeStanding } from "@/lib/accounts/standing";
import type { Upload } from "@/lib/content/media/stored";
import type { ProfileImage } from "@/lib/content/media/upload";
import { getMutedWords, setMutedWords } from "@/lib/content/words/muted-words";
import { uniqueBy } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { rows, tx, unnestRows } from "@/lib/platform/postgres/database";
import { isAnyOf } from "@/lib/platform/postgres/fragments";
import type { RecordOf } from "./record";
import { noteWarning, type ImportResult } from "./result";
import { addUploads } from "./write-uploads";

interface Described {
  id: Id;
  record: RecordOf<"account">;
  /** This batch created the account. Only then may the record set its date, origin, role or status. */
  isNew: boolean;
}

/** Returns the ids of the accounts that changed. */
export async function describeAccounts(all: Described[], result: ImportResult): Promise<Id[]> {
  if (all.length === 0) return [];
  const changed = await fillBlanks(all);
  await giveOrigins(all);
  const guarded = all.flatMap(({ id, record }) => (record.approvesFollowers ? id : []));
  if (guarded.length > 0)
    await tx()
      .update(accounts)
      .set({ approvesFollowers: true })
      .where(isAnyOf(accounts.id, guarded, "bigint"));
  for (const { id, record, isNew } of all) {
    if (record.email && (await giveEmail(id, record.email, result))) changed.push(id);
    if (record.mutedWords?.length && (await getMutedWords(id)).length === 0) {
      await setMutedWords(id, record.mutedWords);
      changed.push(id);
    }
    const { role = "member", status = "active", suspendedFor = null } = record;
    if (!isNew) continue;
    const end = status === "suspended" ? record.suspendedUntil : undefined;
    const suspendedUntil = end === undefined ? null : new Date(end);
    if (isStaff({ role })) await changeStanding([id], { role });
    else if (status !== "active")
      await changeStanding([id], { status, suspendedFor, suspendedUntil });
  }
  return changed;
}

/** An account that was made by being mentioned has its handle for a name, and that counts as blank. */
async function fillBlanks(all: Described[]): Promise<Id[]> {
  const imageOf = ({ record }: Described, use: ProfileImage): Omit<Upload, "id"> | undefined =>
    record.stored?.get(record[use] ?? "");
  const telling = uniqueBy(
    all.filter(
      ({ record: it }) =>
        (it.name ?? it.handle) !== it.handle ||
        it.bio ||
        it.avatar ||
        it.banner ||
        it.links ||
        it.createdAt,
    ),
    ({ id }) => id,
  );
  const table = unnestRows(telling, {
    id: ["bigint", (it) => it.id],
    name: ["text", ({ record }) => (record.name === record.handle ? null : (record.name ?? null))],
    bio: ["text", ({ record }) => record.bio || null],
    avatar: ["text", (it) => imageOf(it, "avatar")?.file ?? null],
    banner: ["text", (it) => imageOf(it, "banner")?.file ?? null],
    // A link has no space in it.
    links: ["text", ({ record }) => record.links?.join(" ") ?? ""],
    created_at: [
      "timestamptz",
      ({ record, isNew }) => (isNew && record.createdAt ? new Date(record.createdAt) : null),
    ],
  });
  const filled = sql`(
    case when own.name = own.handle then coalesce(given.name, own.name) else own.name end,
    coalesce(nullif(own.bio, ''), given.bio, ''),
    coalesce(own.avatar, given.avatar),
    coalesce(own.banner, given.banner),
    coalesce(nullif(own.links, '{}'), string_to_array(given.links, ' ')),
    coalesce(given.created_at, own.created_at))`;
  const changed = await rows<{ id: Id }>(sql`
    update ${accounts} as own set (name, bio, avatar, banner, links, created_at) = ${filled} from ${table}
    where own.id = given.id
      and (own.name, own.bio, own.avatar, own.banner, own.links, own.created_at) is distinct from ${filled}
    returning own.id`);

  const ids = changed.map(({ id }) => id);
  await uncacheAccounts(ids);
  // An image that ends up unused is swept away later, like any other upload.
  const images = telling.flatMap(({ id, record }) =>
    [...(record.stored?.values() ?? [])].map((it) => ({
      ...it,
      ownerId: id,
      createdAt: new Date(),
    })),
  );
  await addUploads(images);
  return ids;
}

/** Stores each new account's origin, so that the author is recognised when more of their archive is imported. */
async function giveOrigins(all: Described[]): Promise<void> {
  const foreign = all.filter(({ record, isNew }) => isNew && record.origin);
  if (foreign.length === 0) return;
  const table = unnestRows(
    uniqueBy(foreign, ({ record }) => record.origin ?? ""),
    { id: ["bigint", (it) => it.id], origin: ["text", (it) => it.record.origin] },
  );
  await tx().execute(sql`
    update ${accounts} as own set origin = given.origin from ${table}
    where own.id = given.id and not exists (select from ${accounts} where origin = given.origin)`);
}

/** Sets the e-mail address of an account that nobody can sign in to. It is unverified until a code confirms it. */
async function giveEmail(id: Id, email: string, result: ImportResult): Promise<boolean> {
  const [account] = await tx()
    .select()
    .from(accounts)
    .where(eq(accounts.id, id))
    .for("no key update");
  if (account?.userId) return false;
  const insert = tx().insert(authUsers).values({ id: randomUUID(), name: "", email });
  const [user] = await insert.onConflictDoNothing().returning();
  if (user) await tx().update(accounts).set({ userId: user.id }).where(eq(accounts.id, id));
  else noteWarning(result, "email_taken");
  return user !== undefined;
}
