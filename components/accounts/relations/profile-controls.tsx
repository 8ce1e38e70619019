"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { canWrite, isStaff } from "@/lib/access/roles";
import type { Account } from "@/lib/accounts/account";
import type { Relation } from "@/lib/accounts/relations/read-relations";
import { goToConversation } from "../../delivery/messages/go-to-conversation";
import { Button, buttonStyle } from "../../platform/ui/button";
import { Problem } from "../../platform/ui/form";
import { Icon } from "../../platform/ui/icon";
import { MenuButton } from "../../platform/ui/menu-button";
import { MenuItem, Popup } from "../../platform/ui/popup";
import { toastError } from "../../platform/ui/toasts";
import { useSite } from "../../site/providers";
import { SignInLink } from "../sign-in-link";
import { TieButtons } from "./relation-controls";
import { useUndoAfterReload } from "./use-undo";
import { useRelation } from "./use-relation";

interface ProfileControlsProps {
  account: Account;
  known: Relation | undefined;
}

/** What the viewer can do with the account whose profile this is. */
export function ProfileControls(props: ProfileControlsProps): ReactNode {
  const t = useTranslations();
  const { viewer } = useSite();
  if (viewer.id === null) {
    return <SignInLink className={buttonStyle("solid")}>{t("follows.start.following")}</SignInLink>;
  }
  if (!canWrite(viewer)) return null;
  if (viewer.id !== props.account.id) return <MemberControls {...props} />;
  return (
    <a href="/settings" className={buttonStyle("outline")}>
      {t("accounts.editProfile")}
    </a>
  );
}

function MemberControls({ account, known }: ProfileControlsProps): ReactNode {
  const t = useTranslations("follows");
  const { viewer } = useSite();
  // A profile reloads after a change, because its counts and its content depend on the relation.
  const reloadAfter = useUndoAfterReload(account);
  const handle = useRelation(account, known, reloadAfter);
  const { relation, toggle } = handle;
  if (!relation) return <Problem error={handle.error} />;

  return (
    <>
      <MenuButton
        label={t("more")}
        className={buttonStyle("outline")}
        menu={(popup) => (
          <Popup {...popup}>
            {(["muting", "blocking"] as const).map((tie) => (
              <MenuItem
                key={tie}
                icon={tie === "muting" ? "mute" : "ban"}
                label={t(`${relation[tie] ? "end" : "start"}.${tie}`)}
                onClick={() => toggle(tie)}
              />
            ))}
            {isStaff(viewer) && (
              <MenuItem
                icon="shield"
                label={t("moderate")}
                href={`/moderation/accounts/${account.handle}`}
              />
            )}
          </Popup>
        )}
      />
      {!relation.blocking && !relation.blockedBy && (
        <Button
          look="outline"
          title={t("message")}
          aria-label={t("message")}
          onClick={() => void goToConversation([account.handle]).catch(toastError)}
        >
          <Icon name="conversations" />
        </Button>
      )}
      <TieButtons {...handle} />
      <Problem error={handle.error} />
    </>
  );
}
