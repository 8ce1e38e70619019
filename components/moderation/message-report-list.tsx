"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { excerptOf } from "@/lib/content/markdown/excerpt";
import type { ReportDecision } from "@/lib/moderation/messages/decide-report";
import type { MessageReportView } from "@/lib/moderation/messages/read-reports";
import { LongText } from "../content/posts/long-text";
import { useList } from "../list/context";
import type { ItemKind } from "../list/item-kind";
import { List, type ListProps } from "../list/list";
import { api, loadItem } from "../platform/api/client";
import { ActionButton, Actions } from "../platform/ui/action-button";
import { Prose } from "../platform/ui/prose";
import { Time } from "../platform/ui/time";
import { Reports, VerdictCard } from "./verdict-card";

const REPORTS: ItemKind<MessageReportView> = {
  noun: "review",
  Item: Report,
  Summary: ({ value }) => <span className="block truncate">{excerptOf(value.message.html)}</span>,
};

export function MessageReportList(props: ListProps<MessageReportView>): ReactNode {
  return <List kind={REPORTS} {...props} />;
}

function Report({ value }: { value: MessageReportView }): ReactNode {
  const t = useTranslations("moderation");
  const list = useList();
  const { id, reporter, reason, message, context } = value;
  const { handle, name } = message.author;

  async function decide(body: ReportDecision): Promise<void> {
    await api("PUT", `/message-reports/${id}/decision`, { body });
    list.replace(id, { state: "gone" });
  }

  return (
    <>
      <VerdictCard
        heading={<strong className="font-semibold">{t("reportedMessage")}</strong>}
        grounds={<Reports reports={[{ account: reporter, reason }]} />}
      >
        <Actions>
          <ActionButton look="solid" act={() => decide({ outcome: "dismissed" })}>
            {t("dismiss")}
          </ActionButton>
          <ActionButton
            asks={{ label: t("whyRemoveMessage") }}
            act={(reason) => decide({ outcome: "removed", reason })}
          >
            {t("removeMessage")}
          </ActionButton>
        </Actions>
      </VerdictCard>
      <div className="space-y-1.5 wrap-anywhere">
        {context.map(({ author, excerpt }, at) => (
          <p key={at} className="border-l-2 border-line pl-2.5 text-sm text-muted">
            <span className="font-semibold">@{author.handle}</span> <bdi>{excerpt}</bdi>
          </p>
        ))}
        <p className="pt-1 text-detail text-muted">
          <a href={`/moderation/accounts/${handle}`} className="hover:underline">
            <bdi className="font-semibold text-ink">{name}</bdi> @{handle}
          </a>{" "}
          · <Time value={message.publishedAt} />
        </p>
        <div className="w-fit max-w-full space-y-2 rounded-2xl bg-highlight px-3 py-2">
          <LongText
            value={message}
            loadWhole={async () =>
              (await loadItem<MessageReportView>("/message-reports", id))?.message
            }
          >
            {({ html }) => <Prose html={html} />}
          </LongText>
        </div>
      </div>
    </>
  );
}
