"use client";

import type { ReactNode } from "react";
import { AccountLine } from "@/components/accounts/account-line";
import { ACCOUNTS } from "@/components/accounts/account-list";
import { List, type ListProps } from "@/components/list/list";
import type { Account } from "@/lib/accounts/account";
import { RelationControls } from "./relation-controls";

export function Person({ value }: { value: Account }): ReactNode {
  return (
    <div className="flex items-center justify-between gap-3">
      <AccountLine value={value} />
      <RelationControls account={value} />
    </div>
  );
}

const PEOPLE = { ...ACCOUNTS, Item: Person };

/** Accounts, each with a button to follow it. */
export function PeopleList(props: ListProps<Account>): ReactNode {
  return <List kind={PEOPLE} {...props} />;
}
