import { and, eq, sql } from "drizzle-orm";
import { z } from "zod";
import { dogEars } from "@/db/schema/dog-ears";
import type { Member } from "@/lib/accounts/viewer";
import { inboxList } from "@/lib/discovery/feeds/inbox";
import { profilePostKeys } from "@/lib/discovery/feeds/keys";
import type { List } from "@/lib/lists/list";
import { findListName, marksAt } from "@/lib/lists/marks";
import { found } from "@/lib/platform/errors";
import { idSchema, type Id } from "@/lib/platform/ids/id";
import { itemOf, type Key } from "@/lib/platform/ids/key";
import { db } from "@/lib/platform/postgres/database";
import { readableLists } from "./may-read";
import { changeReading } from "./unread-index";

export const dogEarSchema = z.strictObject({
  item: idSchema.describe("Where the reader stopped."),
  furthest: idSchema.describe("The latest item that they have seen. It never moves back."),
});

export type DogEar = z.output<typeof dogEarSchema>;

export async function findDogEar(reader: Member, list: string): Promise<DogEar | null> {
  const [row] = await db()
    .select()
    .from(dogEars)
    .where(and(eq(dogEars.accountId, reader.id), eq(dogEars.list, list)));
  return row ? { item: row.item, furthest: itemOf(row.furthest) } : null;
}

export async function foldDogEar(reader: Member, list: string, dogEar: DogEar): Promise<void> {
  const { item } = dogEar;
  const name = (await findListName(list)) ?? "";
  const keys = await keysIn(reader, { id: list, name }, [item, dogEar.furthest]);
  const row = {
    accountId: reader.id,
    list,
    item,
    furthest: found(keys.sort().at(-1), "item in this list"),
  };

  const [kind, thread = ""] = name.split(":");
  if (kind !== "thread") return saveDogEar(row);
  await changeReading(reader.id, async () => {
    await saveDogEar(row);
    return [thread];
  });
}

async function saveDogEar(row: typeof dogEars.$inferInsert): Promise<void> {
  await db()
    .insert(dogEars)
    .values(row)
    .onConflictDoUpdate({
      target: [dogEars.accountId, dogEars.list],
      set: { item: row.item, furthest: sql`greatest(${dogEars.furthest}, excluded.furthest)` },
    });
}

async function keysIn(
  reader: Member,
  { id: list, name }: Pick<List, "id" | "name">,
  items: Id[],
): Promise<Key[]> {
  // Most of home lies below the horizon, where its list has no entries.
  if (list === inboxList(reader.id).id)
    return (await Promise.all(items.map(profilePostKeys(reader)))).flatMap((key) => key ?? []);
  // A list that the reader may not read is answered as one that lacks the item.
  const lists = await readableLists(reader, name);
  const marks = await marksAt(lists.flatMap(({ id }) => items.map((item) => ({ list: id, item }))));
  return marks.map(({ key }) => key);
}
