"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useSite } from "@/components/site/providers";
import { isAdmin, isStaff } from "@/lib/access/roles";
import type { Member } from "@/lib/accounts/viewer";
import { api } from "../platform/api/client";
import { ActionButton, Actions } from "../platform/ui/action-button";
import { Panel } from "../platform/ui/panel";
import { ClaimLink } from "./admin/claim-link";
import { RoleForm } from "./admin/role-form";
import { SuspendButton } from "./suspend-button";

export function AccountControls({
  account,
  isUnclaimed,
  isPurged,
}: {
  account: Member;
  isUnclaimed: boolean;
  isPurged: boolean;
}): ReactNode {
  const t = useTranslations("moderation");
  const { viewer } = useSite();
  const { handle, role, status } = account;
  const asks = { label: t("whyOptional"), isOptional: true };

  async function act(method: "PUT" | "DELETE", path: string, body?: object): Promise<void> {
    await api(method, `/users/${handle}${path}`, { body });
    location.assign(path ? location.pathname : "/moderation/log");
  }

  const againstMember = (
    <>
      <Panel title={t("status")} text={t("statusText")}>
        <Actions>
          {status !== "active" && (
            <ActionButton look="solid" act={() => act("PUT", "/status", { status: "active" })}>
              {t(status === "pending" ? "approve" : "unsuspend")}
            </ActionButton>
          )}
          <SuspendButton
            account={account}
            suspend={(terms) => act("PUT", "/status", { status: "suspended", ...terms })}
          />
        </Actions>
      </Panel>
      <Panel title={t("spam")} text={t("spamText")}>
        <Actions>
          <ActionButton asks={asks} act={(reason) => act("PUT", "/purge", { reason })}>
            {t("purge")}
          </ActionButton>
          {isPurged && (
            <ActionButton act={() => act("DELETE", "/purge")}>
              {t(status === "suspended" ? "unpurge" : "unpurgeActive")}
            </ActionButton>
          )}
          <ActionButton warns={t("clearProfileText")} act={() => act("DELETE", "/profile")}>
            {t("clearProfile")}
          </ActionButton>
        </Actions>
      </Panel>
    </>
  );
  return (
    <>
      {!isStaff({ role }) && againstMember}
      {isAdmin(viewer) && viewer.id !== account.id && (
        <Panel title={t("role")}>
          <RoleForm account={account} />
        </Panel>
      )}
      {isAdmin(viewer) && isUnclaimed && viewer.id !== account.id && <ClaimLink handle={handle} />}
      {isAdmin(viewer) && !isAdmin({ role }) && (
        <Panel title={t("deletion")}>
          <Actions>
            <ActionButton warns={t("deleteAccountText")} act={() => act("DELETE", "")}>
              {t("deleteAccount")}
            </ActionButton>
          </Actions>
        </Panel>
      )}
    </>
  );
}
