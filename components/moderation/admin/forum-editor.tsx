"use client";

import { useTranslations } from "next-intl";
import { use, type ReactNode } from "react";
import type { ForumView } from "@/lib/content/forums/view";
import { ForumDot } from "../../content/forums/forum-dot";
import { FORUMS, InSection, ShownForums } from "../../content/forums/forum-list";
import { ClosedMark } from "../../content/forums/forum-row";
import { List, type ListProps } from "../../list/list";
import { api } from "../../platform/api/client";
import { Button, buttonStyle } from "../../platform/ui/button";
import { Icon } from "../../platform/ui/icon";
import { toastError } from "../../platform/ui/toasts";
import { useSite } from "../../site/providers";

const EDITABLE_FORUMS = { ...FORUMS, Item: Forum };

export function ForumEditor(props: ListProps<ForumView>): ReactNode {
  return <List kind={EDITABLE_FORUMS} {...props} />;
}

function Forum({ value }: { value: ForumView }): ReactNode {
  const t = useTranslations();
  const { slug, name, color, counts } = value;
  const shown = use(ShownForums);
  // Positions count from the list's start, so a later page cannot move a forum.
  const [first] = useSite().forums;
  const isWhole = shown[0]?.slug === first?.slug;
  const siblings = shown.filter(({ parent }) => parent === value.parent);
  const at = siblings.findIndex(({ id }) => id === value.id);
  return (
    <InSection forum={value}>
      <div className="flex items-center justify-between gap-3">
        <div className="min-w-0 wrap-anywhere">
          <ForumDot {...{ slug, color }} />{" "}
          <a href={`/f/${slug}`} className="font-medium hover:underline">
            <bdi>{name}</bdi>
          </a>{" "}
          {value.isClosed && <ClosedMark />}
          <p className="text-sm text-muted">
            /f/{slug} · {t("kinds.thread.count", { count: counts.threads })}
          </p>
        </div>
        <div className="flex shrink-0 items-center">
          <MoveButton way="up" name={name} move={isWhole ? swapOf(siblings, at - 1) : undefined} />
          <MoveButton way="down" name={name} move={isWhole ? swapOf(siblings, at) : undefined} />
          <a href={`/admin/forums/${slug}`} className={`${buttonStyle("outline")} ml-1`}>
            {t("posts.edit")}
          </a>
        </div>
      </div>
    </InSection>
  );
}

interface Move {
  slug: string;
  position: number;
}

/** The move that swaps the forum at this index with the next. If those are in two sections, the sections swap. */
function swapOf(siblings: ForumView[], at: number): Move | undefined {
  const [upper, lower] = [siblings[at], siblings[at + 1]];
  if (!upper || !lower || (!upper.section && lower.section)) return undefined;
  const isInOneSection = upper.section === lower.section;
  const index = isInOneSection
    ? at
    : siblings.findIndex(({ section }) => section === upper.section);
  return { slug: lower.slug, position: index + 1 };
}

function MoveButton({
  way,
  name,
  move,
}: {
  way: "up" | "down";
  name: string;
  move: Move | undefined;
}): ReactNode {
  const label = useTranslations("forums.move")(way, { name });
  const send = ({ slug, position }: Move): Promise<void> =>
    api("PATCH", `/forums/${slug}`, { body: { position } }).then(
      () => location.reload(),
      toastError,
    );
  return (
    <Button
      look="quiet"
      title={label}
      aria-label={label}
      disabled={!move}
      onClick={() => move && void send(move)}
    >
      <Icon name={way} />
    </Button>
  );
}
