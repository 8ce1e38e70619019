import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { MessageView } from "@/lib/delivery/messages/view";
import type { Id } from "@/lib/platform/ids/id";
import { useList } from "../../list/context";
import { api } from "../../platform/api/client";
import { Dock } from "../../platform/ui/dock";
import { Form } from "../../platform/ui/form";
import { useDraft } from "../../publishing/composer/drafts";
import { Editor } from "../../publishing/composer/editor";

/** The composer of a conversation. It stays open after sending, ready for the next message. */
export function NewMessage({ id }: { id: Id }): ReactNode {
  const t = useTranslations("conversations");
  const list = useList();
  const draft = useDraft(`message:${id}`);
  const { body } = draft;

  async function send(): Promise<void> {
    const request = { body: { body }, idempotencyKey: draft.keyForSending() };
    const { message } = await api<{ message: MessageView }>(
      "POST",
      `/conversations/${id}/messages`,
      request,
    );
    draft.finish(body);
    draft.change({ isOpen: true });
    list.showOwn(message.id);
  }

  return (
    <Dock
      label={t("write")}
      icon="write"
      isOpen={draft.isOpen}
      onChange={(isOpen) => draft.change({ isOpen })}
    >
      <Form verb={t("send")} submit={send} onCancel={() => draft.change({ isOpen: false })}>
        <Editor
          label={t("yourMessage")}
          value={body}
          isRequired
          onChange={(body) => draft.change({ body })}
          claimFocus={draft.claimFocus}
        />
      </Form>
    </Dock>
  );
}
