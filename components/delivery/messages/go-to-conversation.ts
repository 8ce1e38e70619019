import type { ConversationView } from "@/lib/delivery/messages/view";
import { api } from "../../platform/api/client";

export async function goToConversation(handles: string[]): Promise<void> {
  const { conversation } = await api<{ conversation: ConversationView }>("POST", "/conversations", {
    body: { handles },
  });
  location.assign(`/messages/${conversation.id}`);
}
