"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { AccountLine } from "@/components/accounts/account-line";
import { ACCOUNTS } from "@/components/accounts/account-list";
import { useList } from "@/components/list/context";
import type { ItemKind } from "@/components/list/item-kind";
import { List, type ListProps } from "@/components/list/list";
import { isStaff } from "@/lib/access/roles";
import type { Member } from "@/lib/accounts/viewer";
import { api } from "../platform/api/client";
import { ActionButton, Actions } from "../platform/ui/action-button";
import { buttonStyle } from "../platform/ui/button";
import { Until } from "./until";

const MEMBERS: ItemKind<Member> = { noun: "account", Item: MemberRow, Summary: ACCOUNTS.Summary };

export function RosterList(props: ListProps<Member>): ReactNode {
  return <List kind={MEMBERS} {...props} />;
}

function MemberRow({ value }: { value: Member }): ReactNode {
  const t = useTranslations("moderation");
  const list = useList<Member>();
  const { id, handle, role, status } = value;

  async function admit(): Promise<void> {
    await api("PUT", `/users/${handle}/status`, { body: { status: "active" } });
    list.replace(id, { state: "live", value: { ...value, status: "active" } });
  }

  return (
    <div className="flex flex-wrap items-center justify-between gap-3">
      <AccountLine value={value} />
      <Actions>
        <span className="text-sm text-muted">
          {isStaff({ role }) ? t(`roles.${role}`) : t(`statuses.${status}`)}
          {value.suspendedUntil && <Until time={value.suspendedUntil} />}
        </span>
        {status === "pending" && (
          <ActionButton look="solid" act={admit}>
            {t("approve")}
          </ActionButton>
        )}
        <a href={`/moderation/accounts/${handle}`} className={buttonStyle("outline")}>
          {t("manage")}
        </a>
      </Actions>
    </div>
  );
}
