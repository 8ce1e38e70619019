import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { Avatar } from "@/components/platform/ui/avatar";
import type { Offer } from "@/lib/sign-in/invitations/invitation";
import { site } from "@/lib/site/site";

/** Says who invites the reader, and to what. */
export async function Invited({ offer: { inviter, group } }: { offer: Offer }): Promise<ReactNode> {
  const t = await getTranslations("invitations");
  const names = { name: inviter.name, site: (await site.read()).name, group: group?.name ?? "" };
  return (
    <div className="flex items-center gap-3 rounded-lg bg-wash p-3">
      <Avatar account={inviter} />
      <p className="min-w-0 wrap-anywhere">
        {t.rich(group ? "invitedToGroup" : "invited", {
          ...names,
          b: (text) => <bdi className="font-semibold">{text}</bdi>,
        })}
      </p>
    </div>
  );
}
