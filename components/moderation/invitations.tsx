"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useList } from "@/components/list/context";
import type { ItemKind } from "@/components/list/item-kind";
import { List, type ListProps } from "@/components/list/list";
import {
  DEFAULT_INVITATION_DAYS,
  MAX_INVITATION_USES,
  MAX_NAME_CHARACTERS,
} from "@/lib/platform/limits";
import { DAY_MS } from "@/lib/platform/time";
import type { InvitationView } from "@/lib/sign-in/invitations/list-invitations";
import { api } from "../platform/api/client";
import { ActionButton, Actions } from "../platform/ui/action-button";
import { Field } from "../platform/ui/field";
import { Choice } from "../platform/ui/fields";
import { Form, type Fields } from "../platform/ui/form";
import { Time } from "../platform/ui/time";
import { toast } from "../platform/ui/toasts";
import { useHydrated } from "../platform/ui/use-hydrated";

const DAYS = [1, DEFAULT_INVITATION_DAYS, 30, 90];

const INVITATIONS: ItemKind<InvitationView> = {
  noun: "invitation",
  Item: InvitationRow,
  Summary,
  isBrief: true,
};

export function InvitationList(props: ListProps<InvitationView>): ReactNode {
  return <List kind={INVITATIONS} {...props} />;
}

/** `groups` holds names by slug. It is empty for whoever may not invite into one. */
export function InvitationForm({ groups }: { groups: Record<string, string> }): ReactNode {
  const t = useTranslations("invitations");
  async function create({ note, maxUses, days, group }: Fields): Promise<void> {
    const expiresAt = days ? new Date(Date.now() + Number(days) * DAY_MS) : null;
    const body = {
      note,
      expiresAt,
      maxUses: maxUses ? Number(maxUses) : null,
      group: group || null,
    };
    await api("POST", "/invitations", { body });
    location.assign(location.pathname);
  }

  const lives = Object.fromEntries(DAYS.map((count) => [count, t("days", { count })]));
  return (
    <Form verb={t("make")} submit={create}>
      <div className="grid gap-3 sm:grid-cols-2">
        <Field
          label={t("maxUses")}
          placeholder={t("noLimit")}
          name="maxUses"
          type="number"
          min={1}
          max={MAX_INVITATION_USES}
          defaultValue={1}
        />
        <Choice
          label={t("life")}
          name="days"
          options={{ ...lives, "": t("forever") }}
          defaultValue={DEFAULT_INVITATION_DAYS}
        />
        <Field
          label={t("note")}
          placeholder={t("noteHint")}
          name="note"
          maxLength={MAX_NAME_CHARACTERS}
          autoComplete="off"
        />
        {Object.keys(groups).length > 0 && (
          <Choice
            label={t("group")}
            name="group"
            options={{ "": t("noGroup"), ...groups }}
            defaultValue=""
          />
        )}
      </div>
    </Form>
  );
}

function Summary({ value: { note, inviter } }: { value: InvitationView }): ReactNode {
  const t = useTranslations("invitations");
  return <bdi className="font-semibold">{note || t("by", { handle: inviter.handle })}</bdi>;
}

function InvitationRow({ value }: { value: InvitationView }): ReactNode {
  const t = useTranslations("invitations");
  // A page that is not served over HTTPS has no clipboard.
  const canCopy = !useHydrated() || isSecureContext;
  const list = useList<InvitationView>();
  const { id, url, status, note, inviter, group, uses, maxUses, expiresAt } = value;

  async function revoke(): Promise<void> {
    await api("DELETE", `/invitations/${id}`);
    list.replace(id, { state: "live", value: { ...value, status: "revoked", url: null } });
  }
  const copy = (link: string): Promise<void> =>
    navigator.clipboard.writeText(link).then(() => toast(t("copied")));

  return (
    <div className="space-y-2 wrap-anywhere">
      <div className={status === "open" ? undefined : "text-muted"}>
        <Summary value={value} />
        <p className="flex flex-wrap gap-x-3 text-detail text-muted">
          {status !== "open" && (
            <strong className="font-semibold">{t(`statuses.${status}`)}</strong>
          )}
          <span>{maxUses === null ? t("used", { uses }) : t("usedOf", { uses, maxUses })}</span>
          {status === "open" && expiresAt && (
            <span>{t.rich("until", { time: () => <Time value={expiresAt} /> })}</span>
          )}
          {group && <bdi>{t("intoGroup", { name: group.name })}</bdi>}
          {note && <span>{t("by", { handle: inviter.handle })}</span>}
        </p>
      </div>
      {url && <code className="block rounded-lg bg-wash p-2 text-sm select-all">{url}</code>}
      {status === "open" && (
        <Actions>
          {url && canCopy && <ActionButton act={() => copy(url)}>{t("copy")}</ActionButton>}
          <ActionButton look="quiet" warns={t("revokeWarning")} act={revoke}>
            {t("revoke")}
          </ActionButton>
        </Actions>
      )}
    </div>
  );
}
