import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { Invited } from "@/app/_lib/invited";
import { currentViewer, type RouteProps } from "@/app/_lib/request";
import { AcceptInvitation } from "@/components/accounts/accept-invitation";
import { withParams } from "@/components/platform/api/client";
import { NextStep } from "@/components/platform/ui/next-step";
import { Shell } from "@/components/site/shell";
import { findOffer, invitationCodeSchema } from "@/lib/sign-in/invitations/invitation";
import { wouldGain } from "@/lib/sign-in/invitations/redeem";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("invitations"))("one"), robots: { index: false } };
}

/** A visitor goes on to sign up. Someone who has an account may accept here. */
export default async function InvitePage({ params }: RouteProps<"code">): Promise<ReactNode> {
  const t = await getTranslations();
  const code = invitationCodeSchema.safeParse((await params).code).data;
  const [viewer, offer] = [await currentViewer(), await findOffer(code)];
  if (code && offer && viewer.id === null)
    redirect(withParams("/sign-up", { next: `/invite/${code}` }));

  const canAccept = code && offer && viewer.id !== null && (await wouldGain(viewer, offer));
  return (
    <Shell title={t(offer ? "invitations.one" : "accounts.badLink")} width="narrow">
      {canAccept ? (
        <>
          <Invited offer={offer} />
          <AcceptInvitation code={code} handle={viewer.handle} />
        </>
      ) : (
        <>
          <p className="text-muted">
            {t(offer ? "invitations.notNeeded" : "details.invitation_over")}
          </p>
          <NextStep href="/">{t("invitations.goOn")}</NextStep>
        </>
      )}
    </Shell>
  );
}
