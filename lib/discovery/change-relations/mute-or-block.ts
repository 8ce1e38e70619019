import { sql } from "drizzle-orm";
import { mutesAndBlocks } from "@/db/schema/follows";
import { entryOfMuteOrBlock } from "@/lib/accounts/relations/entries";
import type { MuteOrBlock } from "@/lib/accounts/relations/mutes-and-blocks";
import type { Member } from "@/lib/accounts/viewer";
import { changeLists, changeLockedLists } from "@/lib/lists/change-lists";
import { lockLists } from "@/lib/lists/lock-lists";
import { tx } from "@/lib/platform/postgres/database";
import { endFollows } from "./follow";
import { relate } from "./relate";

/** A block ends the follows both ways. A mute keeps them. Gives whether it is new. */
export function muteOrBlock(
  member: Pick<Member, "id">,
  kind: MuteOrBlock["kind"],
  handle: string,
  createdAt = new Date(),
): Promise<boolean> {
  return relate(member, handle, async (other) => {
    const wanted = { accountId: member.id, targetId: other, kind, createdAt };
    const added = await tx()
      .insert(mutesAndBlocks)
      .values(wanted)
      .onConflictDoNothing()
      .returning();
    const add = added.map(entryOfMuteOrBlock);
    const lists = add.map(({ list }) => list);
    if (kind === "mutes") await lockLists(lists);
    else
      await endFollows(
        [
          [member.id, other],
          [other, member.id],
        ],
        lists,
      );
    await changeLockedLists({ add });
    return added.length > 0;
  });
}

export function undoMuteOrBlock(
  member: Member,
  kind: MuteOrBlock["kind"],
  handle: string,
): Promise<void> {
  return relate(member, handle, async (other) => {
    const isThisOne = sql`(account_id, target_id, kind) = (${member.id}, ${other}, ${kind})`;
    const removed = await tx().delete(mutesAndBlocks).where(isThisOne).returning();
    await changeLists({ remove: removed.map(entryOfMuteOrBlock) });
  });
}
