import type { Metadata } from "next";
import type { ReactNode } from "react";
import { queryOf, type RouteProps } from "@/app/_lib/request";
import { returnPath } from "@/app/_lib/return-path";
import { SignInForm } from "@/components/accounts/sign-in-form";
import { Shell } from "@/components/site/shell";
import { Heading } from "@/components/ui/heading";

export const metadata: Metadata = { title: "Sign in" };

export default async function SignInPage(props: RouteProps): Promise<ReactNode> {
  return (
    <Shell narrow>
      <Heading title="Sign in" />
      <SignInForm next={returnPath(await queryOf(props))} />
    </Shell>
  );
}
