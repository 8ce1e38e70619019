"use client";

import type { ReactNode } from "react";
import { api, withParams } from "@/components/api/client";
import { useSite } from "@/components/site/providers";
import { Field, Form, type Fields } from "@/components/ui/form";

export function SignInForm({ next }: { next: string }): ReactNode {
  const { isDemo } = useSite();

  async function enter(path: string, body?: Fields): Promise<void> {
    await api("POST", path, { body });
    location.replace(next);
  }

  return (
    <div className="space-y-6">
      {isDemo && (
        <div className="border-b border-line pb-6">
          <Form verb="Continue as the demo member" submit={() => enter("/auth/demo")} />
        </div>
      )}
      <Form verb="Sign in" submit={(fields) => enter("/auth/sign-in", fields)}>
        <HandleField />
        <Field
          label="Password"
          name="password"
          type="password"
          autoComplete="current-password"
          required
        />
      </Form>
      <p className="text-sm text-muted">
        New here?{" "}
        <a href={withParams("/sign-up", { next })} className="text-accent underline">
          Sign up
        </a>
      </p>
    </div>
  );
}

export function HandleField({ hint }: { hint?: string }): ReactNode {
  return (
    <Field
      label="Handle"
      name="handle"
      hint={hint}
      autoComplete="username"
      autoCapitalize="none"
      spellCheck={false}
      required
    />
  );
}
