import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { loadOr404, type RouteProps } from "@/app/_lib/request";
import { staffOr404 } from "@/app/_lib/staff";
import { AccountControls } from "@/components/moderation/account-controls";
import { SecondFactorReset } from "@/components/moderation/admin/second-factors";
import { NotesPanel } from "@/components/moderation/notes";
import { Until } from "@/components/moderation/until";
import { Avatar } from "@/components/platform/ui/avatar";
import { Shell } from "@/components/site/shell";
import { isAdmin, isStaff } from "@/lib/access/roles";
import { handleSchema } from "@/lib/accounts/account";
import { getMember } from "@/lib/accounts/find-account";
import { getProfile } from "@/lib/content/profiles/get-profile";
import { valuesOf } from "@/lib/lists/page";
import { notesAboutAccount } from "@/lib/moderation/notes/read-notes";
import { isPurged } from "@/lib/moderation/purge/purge";
import { isUnclaimed } from "@/lib/sign-in/claims";
import { getSecondFactor } from "@/lib/sign-in/second-factor/manage";

const NOTES_SHOWN = "5";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("moderation"))("account"), robots: { index: false } };
}

export default async function AccountPage({ params }: RouteProps<"handle">): Promise<ReactNode> {
  const named = (await params).handle;
  const moderator = await staffOr404(`/moderation/accounts/${named}`);
  const t = await getTranslations();
  const account = await loadOr404(handleSchema, named, getMember);
  const { handle, name, role, status, suspendedFor, suspendedUntil } = account;
  const { counts } = await getProfile(handle);
  const { page: notes } = await notesAboutAccount.read(moderator, { handle, limit: NOTES_SHOWN });
  const canReset =
    isAdmin(moderator) && moderator.id !== account.id && (await getSecondFactor(account)).isOn;
  return (
    <Shell title={name} parent={{ label: `@${handle}`, href: `/u/${handle}` }}>
      <div className="row flex items-center gap-3">
        <Avatar account={account} />
        <p className="text-sm text-muted wrap-anywhere">
          @{handle} · {t(`moderation.roles.${role}`)} ·{" "}
          {t("kinds.post.count", { count: counts.posts + counts.replies })} ·{" "}
          {t(`moderation.statuses.${status}`)} {suspendedFor && <bdi>({suspendedFor})</bdi>}
          {suspendedUntil && <Until time={suspendedUntil} />}
        </p>
      </div>
      {(!isStaff(account) || notes.items.length > 0) && (
        <NotesPanel
          about={{ handle, isFixed: isStaff(account) }}
          latest={valuesOf(notes.items)}
          total={notes.total ?? 0}
        />
      )}
      <AccountControls
        account={account}
        isPurged={await isPurged(account.id)}
        isUnclaimed={await isUnclaimed(account)}
      />
      {canReset && <SecondFactorReset handle={handle} />}
    </Shell>
  );
}
