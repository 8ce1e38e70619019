import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { ForumView } from "@/lib/content/forums/view";
import type { PostWithBody } from "@/lib/content/posts/view";
import type { Page } from "@/lib/lists/page";
import { MAX_PAGE_SIZE } from "@/lib/platform/page-sizes";
import { api } from "../../platform/api/client";
import { Choice } from "../../platform/ui/fields";
import { Composer } from "../../publishing/composer/composer";
import type { Writing } from "../../publishing/composer/writing";
import { useDraft } from "../../publishing/composer/drafts";
import { afterSending } from "../posts/after-sending";

export function ThreadComposer({ purpose, slug }: { purpose: string; slug?: string }): ReactNode {
  const t = useTranslations("forums");
  const draft = useDraft(purpose);
  const { data: forums = [] } = useQuery({
    queryKey: ["forums"],
    queryFn: loadForums,
    enabled: !slug,
  });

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
        ...Object.fromEntries(
          forums.map((it) => [it.slug, it.parent ? `\u2003${it.name}` : it.name]),
        ),
      }}
      onChange={({ target }) => draft.change({ forum: target.value })}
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

/** Those in which the reader may start a thread. */
async function loadForums(): Promise<ForumView[]> {
  const { items } = await api<Page<ForumView>>("GET", "/forums", {
    params: { limit: MAX_PAGE_SIZE },
  });
  return items.flatMap((item) => (item.state === "live" && item.value.mayStart ? item.value : []));
}
