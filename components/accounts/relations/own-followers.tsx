"use client";

import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import type { Account } from "@/lib/accounts/account";
import { List, type ListProps } from "../../list/list";
import { api } from "../../platform/api/client";
import { ActionButton, Actions } from "../../platform/ui/action-button";
import { AccountLine } from "../account-line";
import { ACCOUNTS } from "../account-list";
import { RelationControls } from "./relation-controls";

const REQUESTS = { ...ACCOUNTS, Item: FollowRequest };
const FOLLOWERS = { ...ACCOUNTS, Item: Follower };

export function RequestList(props: ListProps<Account>): ReactNode {
  return <List kind={REQUESTS} {...props} />;
}

/** A member's own followers, each of whom they can remove. */
export function OwnFollowerList(props: ListProps<Account>): ReactNode {
  return <List kind={FOLLOWERS} {...props} />;
}

function FollowRequest({ value }: { value: Account }): ReactNode {
  const t = useTranslations("follows");
  const [outcome, setOutcome] = useState<"approved" | "declined">();
  const route = `/me/follow-requests/${value.handle}`;
  return (
    <Row account={value} outcome={outcome && t(outcome)}>
      <ActionButton look="solid" act={() => api("PUT", route).then(() => setOutcome("approved"))}>
        {t("approve")}
      </ActionButton>
      <ActionButton act={() => api("DELETE", route).then(() => setOutcome("declined"))}>
        {t("decline")}
      </ActionButton>
    </Row>
  );
}

function Follower({ value }: { value: Account }): ReactNode {
  const t = useTranslations("follows");
  const [isRemoved, setRemoved] = useState(false);
  const remove = (): Promise<void> =>
    api("DELETE", `/me/followers/${value.handle}`).then(() => setRemoved(true));
  return (
    <Row account={value} outcome={isRemoved ? t("removed") : undefined}>
      <RelationControls account={value} />
      <ActionButton look="quiet" warns={t("removeText")} act={remove}>
        {t("remove")}
      </ActionButton>
    </Row>
  );
}

function Row({
  account,
  outcome,
  children,
}: {
  account: Account;
  outcome: string | undefined;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="flex flex-wrap items-center justify-between gap-3">
      <AccountLine value={account} />
      <p role="status" className="text-sm text-muted empty:absolute">
        {outcome}
      </p>
      {!outcome && <Actions>{children}</Actions>}
    </div>
  );
}
