import { z } from "zod";
import { accountSchema, handleSchema, type Account } from "@/lib/accounts/account";
import { getAccount } from "@/lib/accounts/find-account";
import { presentAccounts } from "@/lib/accounts/present-accounts";
import type { Viewer } from "@/lib/accounts/viewer";
import { defineList, type ListReader } from "@/lib/lists/define-list";
import type { List } from "@/lib/lists/list";
import { slotsFor, valuesOf, type Slot } from "@/lib/lists/page";
import { found } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { followersList, followingList, muteOrBlockList, requestsList } from "./entries";
import { hiddenFrom } from "./mutes-and-blocks";

export async function presentVisibleAccounts(viewer: Viewer, ids: Id[]): Promise<Slot<Account>[]> {
  const [slots, hidden] = await Promise.all([presentAccounts(viewer, ids), hiddenFrom(viewer)]);
  return slotsFor(ids, valuesOf(slots), ({ id }) => hidden.has(id));
}

function listOfProfile(listOf: (account: Id) => List): ListReader<Viewer, Account> {
  return defineList({
    params: z.object({ handle: handleSchema }),
    orders: ["newest", "oldest"],
    value: accountSchema,
    open: async ({ handle }) => ({ list: listOf((await getAccount(handle)).id) }),
    present: presentVisibleAccounts,
  });
}

function ownList(listOf: (account: Id) => List): ListReader<Viewer, Account> {
  return defineList({
    params: z.object({}),
    orders: ["newest", "oldest"],
    value: accountSchema,
    open: (_params, _order, viewer: Viewer) => ({
      list: listOf(found(viewer.id, "account")),
    }),
    present: presentAccounts,
  });
}

export const profileFollowers = listOfProfile(followersList);
export const profileFollowing = listOfProfile(followingList);
export const ownMutes = ownList((id) => muteOrBlockList("mutes", id));
export const ownBlocks = ownList((id) => muteOrBlockList("blocks", id));
export const ownFollowRequests = ownList(requestsList);
