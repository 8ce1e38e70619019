"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { canWrite } from "@/lib/access/roles";
import type { Account } from "@/lib/accounts/account";
import { Button } from "../../platform/ui/button";
import { Problem } from "../../platform/ui/form";
import { useSite } from "../../site/providers";
import { hasTie, useRelation, type RelationHandle, type Tie } from "./use-relation";

/** For a row in a list. It offers to follow, and to end a mute or a block. */
export function RelationControls({ account }: { account: Account }): ReactNode {
  const { viewer } = useSite();
  return canWrite(viewer) && viewer.id !== account.id && <MemberControls account={account} />;
}

function MemberControls({ account }: { account: Account }): ReactNode {
  const handle = useRelation(account);
  return (
    <div className="flex min-h-9 max-w-full shrink-0 flex-wrap items-center gap-2">
      <TieButtons {...handle} />
      <Problem error={handle.error} />
    </div>
  );
}

export function TieButtons({ relation, toggle, isSaving }: RelationHandle): ReactNode {
  const t = useTranslations("follows");
  if (!relation) return null;
  const isOffered = (tie: Tie): boolean =>
    tie === "following" ? !relation.blocking && !relation.blockedBy : relation[tie];
  return (["muting", "blocking", "following"] as const).filter(isOffered).map((tie) => (
    <Button
      key={tie}
      look={hasTie(relation, tie) ? "outline" : "solid"}
      onClick={() => !isSaving && toggle(tie)}
    >
      {tie === "following" && relation.requested
        ? t("requested")
        : t(`${relation[tie] ? "end" : "start"}.${tie}`)}
    </Button>
  ));
}
