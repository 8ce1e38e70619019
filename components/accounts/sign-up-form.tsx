"use client";

import type { ReactNode } from "react";
import { api, withParams } from "@/components/api/client";
import { Field, Form, type Fields } from "@/components/ui/form";
import { MAX_HANDLE_CHARACTERS, MIN_PASSWORD_CHARACTERS } from "@/lib/platform/limits";
import { HandleField } from "./sign-in-form";

export function SignUpForm({ next }: { next: string }): ReactNode {
  async function signUp({ handle, name, password }: Fields): Promise<void> {
    const body = { handle, name: name?.trim() || undefined, password };
    await api("POST", "/auth/sign-up", { body });
    location.replace(next);
  }

  return (
    <div className="space-y-6">
      <Form verb="Sign up" submit={signUp}>
        <HandleField hint={`Up to ${MAX_HANDLE_CHARACTERS} letters, digits or underscores.`} />
        <Field label="Name" name="name" hint="Optional. Shown on your posts." autoComplete="name" />
        <Field
          label="Password"
          name="password"
          type="password"
          hint={`At least ${MIN_PASSWORD_CHARACTERS} characters.`}
          autoComplete="new-password"
          required
        />
      </Form>
      <p className="text-sm text-muted">
        Have an account?{" "}
        <a href={withParams("/sign-in", { next })} className="text-accent underline">
          Sign in
        </a>
      </p>
    </div>
  );
}
