import { useQueryClient } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { api } from "../../platform/api/client";
import { toast } from "../../platform/ui/toasts";

/** Returns a function that marks the thread or the forum at `route` as read, and offers to undo that. */
export function useMarkRead(): (
  route: string,
  onChange?: (isRead: boolean) => void,
) => Promise<void> {
  const t = useTranslations("forums");
  const client = useQueryClient();
  return async (route, onChange) => {
    function show(isRead: boolean): void {
      onChange?.(isRead);
      void client.invalidateQueries({ queryKey: ["watched", "/me/badges"] });
    }
    await api("POST", `${route}/read`);
    show(true);
    toast(t("markedRead"), { undo: () => api("DELETE", `${route}/read`).then(() => show(false)) });
  };
}
