"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { UnreadThread } from "@/lib/discovery/dog-ears/unread-threads";
import { useList } from "../../list/context";
import type { ItemKind } from "../../list/item-kind";
import { List, type ListProps } from "../../list/list";
import { Icon } from "../../platform/ui/icon";
import { toastError } from "../../platform/ui/toasts";
import { Progress, usePlaceText } from "./continue-reading";
import { useMarkRead } from "./mark-read";
import { THREADS } from "./thread-list";
import { ThreadRow } from "./thread-row";

const UNREAD: ItemKind<UnreadThread> = {
  noun: "unread",
  Item: Unread,
  Summary: THREADS.Summary,
  isBrief: true,
};

export function UnreadList(props: ListProps<UnreadThread>): ReactNode {
  return <List kind={UNREAD} {...props} />;
}

function Unread({ value }: { value: UnreadThread }): ReactNode {
  const t = useTranslations("forums");
  const list = useList<UnreadThread>();
  const markRead = useMarkRead();
  const { id, unread } = value;
  const onChange = (isRead: boolean): void =>
    list.replace(id, isRead ? { state: "gone" } : { state: "live", value });
  return (
    <ThreadRow thread={value} reading={unread}>
      <span className="flex w-full flex-wrap items-center gap-x-3">
        <Progress thread={value} className="w-24 max-sm:w-12" />
        {usePlaceText(value)}
        <button
          onClick={({ currentTarget }) => {
            // The button is about to go, and would take the focus with it.
            currentTarget.closest("article")?.focus({ preventScroll: true });
            markRead(`/threads/${id}`, onChange).catch(toastError);
          }}
          className="relative flex items-center gap-1 py-1 font-medium hover:text-accent pointer-coarse:-my-2 pointer-coarse:py-3"
        >
          <Icon name="check" />
          {t("markRead")}
        </button>
      </span>
    </ThreadRow>
  );
}
