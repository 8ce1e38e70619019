import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import type { ListStart } from "./address";
import type { Pages } from "./use-pages";

interface NotesProps<Value> {
  start: ListStart<Value>;
  pages: Pages<Value>;
  noun: string;
}

/** Says what the reader would otherwise have to guess: a link that missed, or a page that did not load. */
export function Notes<Value>({ start, pages, noun }: NotesProps<Value>): ReactNode {
  const [isDismissed, setDismissed] = useState(false);
  const { target, page } = start;
  const isTargetGone =
    target && !page.items.some(({ id, state }) => id === target && state === "live");
  const notice = isTargetGone
    ? `That ${noun} is no longer here. This is where it stood.`
    : start.notice;
  const { failed, error } = pages;

  return (
    <>
      {notice && !isDismissed && (
        <Note action="Close" onAction={() => setDismissed(true)}>
          {notice}
        </Note>
      )}
      {failed && (
        <Note action="Try again" onAction={() => pages.extend(failed)}>
          {error?.message}
        </Note>
      )}
    </>
  );
}

export function Note(props: { action: string; onAction(): void; children: ReactNode }): ReactNode {
  return (
    <div className="pointer-events-auto flex max-w-md items-center gap-2 rounded-xl border border-line bg-card py-1 pr-1 pl-4 text-sm shadow-lg">
      <p role="status" className="py-1 wrap-anywhere">
        {props.children}
      </p>
      <Button look="quiet" onClick={props.onAction}>
        {props.action}
      </Button>
    </div>
  );
}
