import type { Metadata } from "next";
import type { ReactNode } from "react";
import { queryOf, type RouteProps } from "@/app/_lib/request";
import { returnPath } from "@/app/_lib/return-path";
import { SignUpForm } from "@/components/accounts/sign-up-form";
import { Shell } from "@/components/site/shell";
import { Heading } from "@/components/ui/heading";

export const metadata: Metadata = { title: "Sign up" };

export default async function SignUpPage(props: RouteProps): Promise<ReactNode> {
  return (
    <Shell narrow>
      <Heading title="Sign up" />
      <SignUpForm next={returnPath(await queryOf(props))} />
    </Shell>
  );
}
