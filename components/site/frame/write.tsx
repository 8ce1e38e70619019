// Writing a profile post, which a member can do from any page.
import { useTranslations } from "next-intl";
import { useEffect, useEffectEvent, type ReactNode } from "react";
import { canWrite } from "@/lib/access/roles";
import type { Id } from "@/lib/platform/ids/id";
import { Button } from "../../platform/ui/button";
import { focusIfLost, Sheet } from "../../platform/ui/dock";
import { Icon } from "../../platform/ui/icon";
import { onDemand } from "../../platform/ui/on-demand";
import { createStore, useStore } from "../../platform/ui/store";
import { useShortcuts } from "../../platform/ui/use-shortcuts";
import { useDraft, useDraftOpener } from "../../publishing/composer/drafts";
import { Typing } from "../../publishing/composer/typing";
import { useIsOn, useSite } from "../providers";

const PURPOSE = "post";

const PostComposer = onDemand(
  async () => (await import("../../content/posts/post-composer")).PostComposer,
  Typing,
);

/** The button that was pressed on this page. */
const opener = createStore<HTMLElement | undefined>(undefined);
/** Shows a new post in this page's list, if that is where it belongs. */
const shower = createStore<((id: Id) => void) | undefined>(undefined);

const find = (selector: string): HTMLElement | null => document.querySelector(selector);

/** Declares that the member's new profile posts appear in this page's list. */
export function useShowsOwnPosts(show: (id: Id) => void): void {
  const onPost = useEffectEvent(show);
  useEffect(() => {
    shower.set((id) => onPost(id));
    return () => shower.set(undefined);
  }, []);
}

export function WriteButton(): ReactNode {
  const t = useTranslations("posts");
  const open = useDraftOpener();
  const isOn = useIsOn("timeline");
  if (!canWrite(useSite().viewer) || !isOn) return null;
  return (
    <Button
      data-write
      onClick={({ currentTarget }) => {
        opener.set(currentTarget);
        open(PURPOSE);
      }}
      className="write"
    >
      <Icon name="write" className="max-xl:text-[1.375rem]" />
      <span className="max-xl:sr-only">{t("write")}</span>
    </Button>
  );
}

/** A draft that was left open opens again by itself only on a page that would show the post. */
export function PostDock(): ReactNode {
  const t = useTranslations("posts");
  const { isOpen, change } = useDraft(PURPOSE);
  const [button, show] = [useStore(opener), useStore(shower)];
  useShortcuts({
    r: () => (find("[data-opener]") ?? find("[data-write]"))?.click(),
  });
  useEffect(() => void (!isOpen && focusIfLost(opener.get())), [isOpen]);
  if (!isOpen || !(button ?? show)) return null;
  return (
    <Sheet label={t("newPost")} onClose={() => change({ isOpen: false })}>
      <PostComposer purpose={PURPOSE} show={show} />
    </Sheet>
  );
}
