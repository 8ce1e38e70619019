import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { canWrite } from "@/lib/access/roles";
import type { ConversationView, MessageView } from "@/lib/delivery/messages/view";
import { useList } from "../../list/context";
import { api } from "../../platform/api/client";
import { Dock } from "../../platform/ui/dock";
import { Form } from "../../platform/ui/form";
import { NOTICE } from "../../platform/ui/notice";
import { useDraft } from "../../publishing/composer/drafts";
import { Editor } from "../../publishing/composer/editor";
import { keyForSending } from "../../publishing/composer/resending";
import { useSite } from "../../site/providers";

/** The composer of a conversation. It stays open after sending, ready for the next message. */
export function NewMessage({
  conversation: { id, obstacle },
}: {
  conversation: ConversationView;
}): ReactNode {
  const t = useTranslations("conversations");
  const reasons = useTranslations("details");
  const mayWrite = canWrite(useSite().viewer);
  const list = useList<MessageView>();
  const draft = useDraft(`message:${id}`);
  const { body } = draft;

  async function send(): Promise<void> {
    const request = { body: { body }, idempotencyKey: keyForSending(draft) };
    const { message } = await api<{ message: MessageView }>(
      "POST",
      `/conversations/${id}/messages`,
      request,
    );
    draft.finish(body);
    draft.change({ isOpen: true });
    list.replace(message.id, { state: "live", value: message });
    list.showOwn(message.id);
  }

  if (!mayWrite) return null;
  // A composer with text in it stays, so that its writer can copy the text.
  if (obstacle && !(draft.isOpen && body))
    return <span className="px-2 text-sm text-muted">{reasons(obstacle)}</span>;

  const close = (): void => draft.change({ isOpen: false });
  return (
    <Dock
      label={t("write")}
      icon="write"
      isOpen={draft.isOpen}
      onChange={(isOpen) => draft.change({ isOpen })}
    >
      <Form
        verb={t("send")}
        submit={send}
        onCancel={close}
        onEscape={close}
        isBusy={obstacle !== null}
      >
        <Editor
          label={t("yourMessage")}
          value={body}
          isRequired
          onChange={(body) => draft.change({ body })}
          claimFocus={draft.claimFocus}
        />
        {obstacle && (
          <p role="alert" className={NOTICE}>
            {reasons(obstacle)}
          </p>
        )}
      </Form>
    </Dock>
  );
}
