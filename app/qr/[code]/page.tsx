import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { loadOr404, memberOrSignIn, type RouteProps } from "@/app/_lib/request";
import { QrDecision } from "@/components/sign-in/qr-decision";
import { Shell } from "@/components/site/shell";
import { getQr, qrCodeSchema } from "@/lib/sign-in/qr";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("signIn.qr"))("title"), robots: { index: false } };
}

export default async function QrPage({ params }: RouteProps<"code">): Promise<ReactNode> {
  const t = await getTranslations("signIn.qr");
  const { code } = await params;
  await loadOr404(qrCodeSchema, code, getQr);
  const { handle } = await memberOrSignIn(`/qr/${code}`);
  return (
    <Shell title={t("title")} width="narrow">
      <QrDecision {...{ code, handle }} />
    </Shell>
  );
}
