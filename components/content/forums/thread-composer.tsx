import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { PostWithBody } from "@/lib/content/posts/view";
import { api } from "../../platform/api/client";
import { Choice } from "../../platform/ui/fields";
import { Composer, type Writing } from "../../publishing/composer/composer";
import { useDraft } from "../../publishing/composer/drafts";
import { useSite } from "../../site/providers";
import { afterSending } from "../posts/after-sending";

export function ThreadComposer({ purpose, slug }: { purpose: string; slug?: string }): ReactNode {
  const t = useTranslations("forums");
  const draft = useDraft(purpose);
  const { forums } = useSite();

  async function send(body: Writing, idempotencyKey: string): Promise<void> {
    const path = `/forums/${slug ?? draft.forum}/threads`;
    const { post } = await api<{ post: PostWithBody }>("POST", path, { body, idempotencyKey });
    afterSending(post, (id) => location.assign(`/t/${id}`));
  }

  const extras = !slug && (
    <Choice
      label={t("forum")}
      required
      value={draft.forum ?? ""}
      options={{
        "": t("chooseForum"),
        ...Object.fromEntries(forums.map((it) => [it.slug, it.name])),
      }}
      onChange={({ target }) => draft.change({ forum: target.value, idempotencyKey: undefined })}
    />
  );
  return (
    <Composer
      {...{ draft, send, extras }}
      titleLabel={t("threadTitle")}
      label={t("opening")}
      verb={t("start")}
    />
  );
}
