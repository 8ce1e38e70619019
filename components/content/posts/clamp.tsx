import { useTranslations } from "next-intl";
import type { MouseEvent, ReactNode } from "react";
import type { BarePostView } from "@/lib/content/posts/view";
import type { Id } from "@/lib/platform/ids/id";
import { recall, remember } from "../../platform/api/storage";
import { isPlainClick } from "../../platform/ui/is-plain-click";
import { pageOf } from "./paths";

const MAX_REMEMBERED = 100;

/** The posts that the reader has opened in this tab. They stay open, so that Back finds the place inside one. */
const opened = (): Id[] => recall<Id[]>("sessionStorage", "unclamped") ?? [];

/** Shows the first lines of a post, and a link that shows the rest. */
export function Clamp({ post, children }: { post: BarePostView; children: ReactNode }): ReactNode {
  const t = useTranslations("posts");
  const { id } = post;

  // The attribute is set by hand, so that the row has its height before the list looks for the reader's place.
  function restore(clamp: HTMLElement | null): void {
    if (opened().includes(id)) clamp?.setAttribute("data-open", "");
  }

  function open(click: MouseEvent<HTMLElement>): void {
    if (!isPlainClick(click)) return;
    click.preventDefault();
    click.currentTarget.parentElement?.setAttribute("data-open", "");
    click.currentTarget.closest("article")?.focus({ preventScroll: true });
    remember("sessionStorage", "unclamped", [...opened(), id].slice(-MAX_REMEMBERED));
  }

  return (
    <div ref={restore} className="clamp">
      {children}
      <a
        href={pageOf(post)}
        onClick={open}
        className="w-fit text-sm font-semibold text-accent hover:underline"
      >
        {t("showMore")}
      </a>
    </div>
  );
}
