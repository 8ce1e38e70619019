import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { memberOrSignIn, queryOf, type RouteProps } from "@/app/_lib/request";
import { SiteCards } from "@/app/_lib/site-cards";
import {
  ConversationList,
  NewConversation,
} from "@/components/delivery/messages/conversation-list";
import { Shell } from "@/components/site/shell";
import { ownConversations } from "@/lib/delivery/messages/read-messages";

const path = "/messages";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("conversations"))("title"), robots: { index: false } };
}

export default async function ConversationsPage(props: RouteProps): Promise<ReactNode> {
  await memberOrSignIn(path);
  const label = (await getTranslations("conversations"))("title");
  const start = await loadList(ownConversations, {
    endpoint: "/conversations",
    path,
    query: await queryOf(props),
  });
  return (
    <Shell
      title={label}
      section="conversations"
      actions={<NewConversation />}
      cards={<SiteCards />}
    >
      <ConversationList start={start} label={label} />
    </Shell>
  );
}
