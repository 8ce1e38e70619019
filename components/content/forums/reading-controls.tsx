"use client";

import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { canWrite } from "@/lib/access/roles";
import { api } from "../../platform/api/client";
import { Button } from "../../platform/ui/button";
import { Icon } from "../../platform/ui/icon";
import { MenuButton } from "../../platform/ui/menu-button";
import { onDemand } from "../../platform/ui/on-demand";
import { toastError } from "../../platform/ui/toasts";
import { useSite } from "../../site/providers";

const ReadingMenu = onDemand(async () => (await import("./reading-menu")).ReadingMenu);

export type Subject =
  | { thread: string; forum?: undefined; mayModerate?: undefined }
  | { forum: string; mayModerate: boolean; thread?: undefined };

/** For the top bar of a thread or a forum: watching it, and a menu. A phone has only the menu. */
export function ReadingControls({
  of,
  isWatching: first,
}: {
  of: Subject;
  isWatching: boolean;
}): ReactNode {
  const t = useTranslations();
  const [isWatching, setWatching] = useState(first);
  const mayWatch = canWrite(useSite().viewer);
  const route = of.thread ? `/threads/${of.thread}` : `/forums/${of.forum}`;
  const toggle = (): void =>
    void api(isWatching ? "DELETE" : "PUT", `${route}/watch`).then(
      () => setWatching(!isWatching),
      toastError,
    );

  return (
    <>
      {mayWatch && (
        <Button look="quiet" onClick={toggle} className="max-sm:hidden">
          <Icon name={isWatching ? "watching" : "notifications"} />
          {t(isWatching ? "forums.watching" : "forums.watch")}
        </Button>
      )}
      <MenuButton
        label={t(of.thread ? "forums.threadMenu" : "forums.forumMenu")}
        menu={(popup) => <ReadingMenu {...popup} {...{ of, route, isWatching, toggle }} />}
      />
    </>
  );
}
