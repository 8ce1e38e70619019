import type { Metadata } from "next";
import type { ReactNode } from "react";
import { describeDesk, DeskShell, openDesk } from "@/app/_lib/staff";
import { ServiceFailures } from "@/components/moderation/admin/service-failures";
import { getServiceFailures } from "@/lib/moderation/admin/service-failures";

export const generateMetadata = (): Promise<Metadata> => describeDesk("services");

export default async function ServicesPage(): Promise<ReactNode> {
  const { intro } = await openDesk("services");
  return (
    <DeskShell desk="services">
      {intro}
      <ServiceFailures failures={await getServiceFailures()} />
    </DeskShell>
  );
}
