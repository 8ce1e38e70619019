import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { canWrite } from "@/lib/access/roles";
import { withParams } from "../../platform/api/client";
import { toastUnreachable } from "../../platform/ui/on-demand";
import { MenuItem, Popup, type PopupProps } from "../../platform/ui/popup";
import { toastError } from "../../platform/ui/toasts";
import { useSite } from "../../site/providers";
import { useThread } from "./live-thread";
import { useMarkRead } from "./mark-read";
import type { Subject } from "./reading-controls";

interface ReadingMenuProps extends PopupProps {
  of: Subject;
  route: string;
  isWatching: boolean;
  toggle(): void;
}

export function ReadingMenu({
  of: { thread, mayModerate },
  route,
  isWatching,
  toggle,
  ...popup
}: ReadingMenuProps): ReactNode {
  const t = useTranslations();
  const { viewer } = useSite();
  const now = useThread();
  const markRead = useMarkRead();

  async function select(): Promise<void> {
    if (thread) (await import("../../moderation/selection/select-posts")).selectPosts();
    else (await import("../../moderation/selection/select-threads")).selectThreads();
  }

  return (
    <Popup {...popup}>
      {canWrite(viewer) && (
        <MenuItem
          icon="notifications"
          label={t(isWatching ? "forums.unwatch" : "forums.watch")}
          onClick={toggle}
        />
      )}
      <MenuItem
        icon="check"
        label={t("forums.markRead")}
        onClick={() => void markRead(route).catch(toastError)}
      />
      <MenuItem
        icon="search"
        label={t(thread ? "search.thisThread" : "search.title")}
        href={withParams("/search", { thread })}
      />
      {now !== "gone" && now?.mayModerate && (
        <MenuItem icon="shield" label={t("forums.manage")} href={`/t/${thread}/manage`} />
      )}
      {(typeof now === "object" ? now.mayModerate : mayModerate) && (
        <MenuItem
          icon="select"
          label={t(`moderation.selection.${thread ? "posts" : "threads"}`)}
          onClick={() => void select().catch(toastUnreachable)}
        />
      )}
    </Popup>
  );
}
