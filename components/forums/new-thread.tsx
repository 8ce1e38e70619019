"use client";

import type { ReactNode } from "react";
import { SignInLink } from "@/components/accounts/sign-in-link";
import { api } from "@/components/api/client";
import { Composer } from "@/components/posts/composer";
import { useSite } from "@/components/site/providers";
import { buttonStyle } from "@/components/ui/button";
import { Dock } from "@/components/ui/dock";
import { Field, type Fields } from "@/components/ui/form";
import type { ThreadView } from "@/lib/forums/view";

export function NewThread({ slug }: { slug: string }): ReactNode {
  const { viewer } = useSite();
  if (viewer.id === null)
    return <SignInLink className={buttonStyle("solid")}>New thread</SignInLink>;

  async function send(body: Fields, idempotencyKey: string): Promise<void> {
    const path = `/forums/${slug}/threads`;
    const { thread } = await api<{ thread: ThreadView }>("POST", path, { body, idempotencyKey });
    location.assign(`/t/${thread.id}`);
  }

  return (
    <Dock label="New thread">
      {(close) => (
        <Composer label="The opening post" verb="Start the thread" send={send} onCancel={close}>
          <Field label="Title" name="title" autoComplete="off" autoFocus required />
        </Composer>
      )}
    </Dock>
  );
}
