"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { ItemKind } from "@/components/list/item-kind";
import { List, type ListProps } from "@/components/list/list";
import type { ReviewView } from "@/lib/moderation/queue";
import type { LogEntry } from "@/lib/moderation/read-log";
import type messages from "@/locales/en.json";
import { Actions } from "../platform/ui/action-button";
import { Time } from "../platform/ui/time";
import { useSite } from "../site/providers";
import { useSentence } from "./log-sentence";
import { RestoreThread } from "./restore-thread";

const ENTRIES: ItemKind<LogEntry> = { noun: "deed", Item: LogRow, Summary };

/** The settings' values that have a name in the admin's form. */
const CHOICES = {
  "access:public": "accessPublic",
  "access:members": "accessMembers",
  "signUp:open": "signUpOpen",
  "signUp:approval": "signUpApproval",
  "signUp:closed": "signUpClosed",
} as const;

export function LogList(props: ListProps<LogEntry>): ReactNode {
  return <List kind={ENTRIES} {...props} />;
}

function Summary({ value }: { value: LogEntry }): ReactNode {
  return useSentence(value, { forums: useSite().forums, hasLinks: false }).text;
}

function LogRow({ value }: { value: LogEntry }): ReactNode {
  const [t, settings] = [useTranslations("moderation"), useTranslations("admin")];
  const { text, rest, place } = useSentence(value, { forums: useSite().forums, hasLinks: true });
  const labelOf = (name: string): string => {
    const key = `details.${name as keyof typeof messages.moderation.details}` as const;
    return t.has(key) ? t(key) : name;
  };
  const textOf = (name: string, detail: string): string => {
    if (name === "review") return t(`kinds.${detail as ReviewView["kind"]}`);
    const choice = CHOICES[`${name}:${detail}` as keyof typeof CHOICES];
    return choice ? settings(choice) : detail;
  };
  return (
    <div className="space-y-1 text-sm wrap-anywhere">
      <p className="text-base">{text}</p>
      <dl className="grid grid-cols-[auto_1fr] gap-x-3 empty:hidden">
        {rest.map(([name, detail]) => (
          <div key={name} className="contents">
            <dt className="whitespace-nowrap text-muted">{labelOf(name)}</dt>
            <dd>
              {name === "until" ? <Time value={detail} /> : <bdi>{textOf(name, detail)}</bdi>}
            </dd>
          </div>
        ))}
      </dl>
      <p className="text-muted">
        <Time value={value.createdAt} />
        {place && <> · {place}</>}
      </p>
      {value.action === "take_down_thread" &&
        value.postId &&
        !value.titles[value.threadId ?? ""] && (
          <Actions>
            <RestoreThread id={value.postId} />
          </Actions>
        )}
    </div>
  );
}
