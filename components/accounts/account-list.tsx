"use client";

import type { ReactNode } from "react";
import type { ItemKind } from "@/components/list/item-kind";
import { List, type ListProps } from "@/components/list/list";
import type { Account } from "@/lib/accounts/account";
import { AccountLine } from "./account-line";

export const ACCOUNTS: ItemKind<Account> = {
  noun: "account",
  Item: AccountLine,
  Summary: ({ value }) => <bdi className="block truncate">{value.name}</bdi>,
};

export function AccountList(props: ListProps<Account>): ReactNode {
  return <List kind={ACCOUNTS} {...props} />;
}
