import { useTranslations } from "next-intl";
import { useEffect } from "react";
import type { Account } from "@/lib/accounts/account";
import type { Relation } from "@/lib/accounts/relations/read-relations";
import { api } from "../../platform/api/client";
import { recall, remember } from "../../platform/api/storage";
import { toast } from "../../platform/ui/toasts";
import { ROUTES, type Tie } from "./use-relation";

interface Started {
  tie: Exclude<Tie, "following">;
  /** A block ends the viewer's follow, so undoing it follows again. */
  wasFollowing: boolean;
}

/** Returns a function that reloads a profile after a change. A new mute or block then gets a toast with Undo. */
export function useUndoAfterReload({
  id,
  handle,
}: Account): (tie: Tie, before: Relation | undefined) => void {
  const t = useTranslations("follows");
  const key = `started:${id}`;

  useEffect(() => {
    const started = recall<Started>("sessionStorage", key);
    if (!started) return;
    remember("sessionStorage", key, undefined);
    const { tie, wasFollowing } = started;
    async function undo(): Promise<void> {
      await api("DELETE", `/users/${handle}/${ROUTES[tie]}`);
      if (tie === "blocking" && wasFollowing) await api("PUT", `/users/${handle}/follow`);
      location.reload();
    }
    toast(t(`started.${tie}`, { handle }), { undo });
  }, [key, handle, t]);

  return (tie, before) => {
    if (tie !== "following" && before && !before[tie])
      remember("sessionStorage", key, { tie, wasFollowing: before.following } satisfies Started);
    location.reload();
  };
}
