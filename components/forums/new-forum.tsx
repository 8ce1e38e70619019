"use client";

import type { ReactNode } from "react";
import { api } from "@/components/api/client";
import { useSite } from "@/components/site/providers";
import { Dock } from "@/components/ui/dock";
import { Field, Form, type Fields } from "@/components/ui/form";
import type { ForumView } from "@/lib/forums/view";

export function NewForum(): ReactNode {
  if (useSite().viewer.role !== "admin") return null;

  async function create(body: Fields): Promise<void> {
    const { forum } = await api<{ forum: ForumView }>("POST", "/forums", { body });
    location.assign(`/f/${forum.slug}`);
  }

  return (
    <Dock label="New forum">
      {(close) => (
        <Form verb="Create the forum" submit={create} onCancel={close}>
          <Field label="Name" name="name" autoComplete="off" autoFocus required />
          <Field label="Slug" name="slug" hint="For its address, as in /f/general." required />
          <Field label="Description" name="description" />
        </Form>
      )}
    </Dock>
  );
}
