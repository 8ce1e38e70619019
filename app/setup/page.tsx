import type { Metadata } from "next";
import type { ReactNode } from "react";
import { currentViewer, queryOf, type RouteProps } from "@/app/_lib/request";
import { BecomeAdmin } from "@/components/accounts/become-admin";
import { SignUpForm } from "@/components/accounts/sign-up-form";
import { Shell } from "@/components/site/shell";
import { Heading } from "@/components/ui/heading";
import { isAdminLink } from "@/lib/accounts/admin-link";
import { isDemoMember } from "@/lib/demo/demo";

export const metadata: Metadata = { title: "Set up" };

export default async function SetupPage(props: RouteProps): Promise<ReactNode> {
  const { token = "" } = await queryOf(props);
  if (!(await isAdminLink(token))) {
    return (
      <Shell narrow>
        <Heading title="This link does not work">It is incomplete, or it has been used.</Heading>
      </Shell>
    );
  }

  const viewer = await currentViewer();
  const hasAccount = viewer.id !== null && !(await isDemoMember(viewer));
  return (
    <Shell narrow>
      <Heading title="Become the admin">
        {hasAccount
          ? "This link works once."
          : "First, create the account that will run this site."}
      </Heading>
      {hasAccount ? (
        <BecomeAdmin token={token} handle={viewer.handle} />
      ) : (
        <SignUpForm next={`/setup?${new URLSearchParams({ token })}`} />
      )}
    </Shell>
  );
}
