import type { ReactNode } from "react";
import type { Account } from "@/lib/accounts/account";
import { Avatar } from "../platform/ui/avatar";

export function AccountLine({ value }: { value: Account }): ReactNode {
  return (
    <a href={`/u/${value.handle}`} className="group flex min-w-0 items-center gap-3">
      <Avatar account={value} />
      <span className="min-w-0 text-[0.9375rem]/5">
        <bdi className="block truncate font-semibold group-hover:underline">{value.name}</bdi>
        <span className="block truncate text-detail text-muted">@{value.handle}</span>
      </span>
    </a>
  );
}
