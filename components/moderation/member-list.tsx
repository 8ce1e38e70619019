"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { AccountLine } from "@/components/accounts/account-line";
import { ACCOUNTS } from "@/components/accounts/account-list";
import type { ItemKind } from "@/components/list/item-kind";
import { List, type ListProps } from "@/components/list/list";
import { isStaff } from "@/lib/access/roles";
import type { ListedMember, MemberFilter } from "@/lib/moderation/member-list";
import { MAX_QUERY_CHARACTERS } from "@/lib/platform/limits";
import { Ago } from "../platform/ui/ago";
import { Button, buttonStyle } from "../platform/ui/button";
import { SMALL_INPUT } from "../platform/ui/field";

const MEMBERS: ItemKind<ListedMember> = {
  noun: "account",
  Item: MemberRow,
  Summary: ACCOUNTS.Summary,
  isBrief: true,
};
const FILTERS = {
  role: ["member", "moderator", "admin"],
  status: ["active", "pending", "suspended"],
} as const;

export function MemberList(props: ListProps<ListedMember>): ReactNode {
  return <List kind={MEMBERS} {...props} />;
}

export function MemberSearch({
  filter,
  byAddress,
}: {
  filter: MemberFilter;
  byAddress: boolean;
}): ReactNode {
  const t = useTranslations();
  return (
    <form
      role="search"
      aria-label={t("members.title")}
      className="bleed grid grid-cols-[1fr_1fr_auto] gap-2 border-b border-line py-3 sm:grid-cols-[2fr_1fr_1fr_auto]"
    >
      <input
        type="search"
        name="q"
        defaultValue={filter.q}
        maxLength={MAX_QUERY_CHARACTERS}
        aria-label={t(byAddress ? "members.findByAddress" : "members.find")}
        placeholder={t(byAddress ? "members.findByAddress" : "members.find")}
        className={`${SMALL_INPUT} max-sm:col-span-3`}
      />
      {(["role", "status"] as const).map((name) => (
        <select
          key={name}
          name={name}
          defaultValue={filter[name]}
          aria-label={t(`moderation.${name}`)}
          className={SMALL_INPUT}
        >
          <option value="">{t(`members.any.${name}`)}</option>
          {FILTERS[name].map((value) => (
            <option key={value} value={value}>
              {t(`members.filters.${value}`)}
            </option>
          ))}
        </select>
      ))}
      <Button type="submit">{t("search.title")}</Button>
    </form>
  );
}

function MemberRow({ value }: { value: ListedMember }): ReactNode {
  const t = useTranslations();
  const { handle, role, status, createdAt, seenAt, hasSecondFactor } = value;
  const standing = isStaff({ role }) ? role : status !== "active" && status;
  return (
    <div className="grid grid-cols-[1fr_auto] items-center gap-x-3 gap-y-1">
      <AccountLine value={value} />
      <a href={`/moderation/accounts/${handle}`} className={buttonStyle("outline")}>
        {t("moderation.manage")}
      </a>
      <p className="col-span-2 flex flex-wrap gap-x-3 text-detail text-muted">
        {standing && (
          <strong className="font-semibold text-ink">{t(`members.filters.${standing}`)}</strong>
        )}
        <span>{t.rich("members.joined", { time: () => <Ago value={createdAt} /> })}</span>
        {seenAt && <span>{t.rich("members.seen", { time: () => <Ago value={seenAt} /> })}</span>}
        {hasSecondFactor && <span>{t("members.hasSecondFactor")}</span>}
      </p>
    </div>
  );
}
