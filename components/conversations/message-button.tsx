"use client";

import type { ReactNode } from "react";
import { api } from "@/components/api/client";
import { ActionButton } from "@/components/ui/action-button";
import type { ConversationView } from "@/lib/messages/view";

export async function goToConversation(handles: string[]): Promise<void> {
  const { conversation } = await api<{ conversation: ConversationView }>("POST", "/conversations", {
    body: { handles },
  });
  location.assign(`/messages/${conversation.id}`);
}

export function MessageButton({
  handle,
  children,
}: {
  handle: string;
  children: string;
}): ReactNode {
  return <ActionButton act={() => goToConversation([handle])}>{children}</ActionButton>;
}
