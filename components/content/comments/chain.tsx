import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { Fragment, useEffect, useEffectEvent, useRef, useState, type ReactNode } from "react";
import type { Floor } from "@/lib/content/comments/view";
import { excerptOf, textOf } from "@/lib/content/markdown/excerpt";
import type { BarePostView } from "@/lib/content/posts/view";
import { uniqueBy } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { api } from "../../platform/api/client";
import { TEXT_ACTION } from "../../platform/ui/button";
import { Problem } from "../../platform/ui/form";
import { Byline } from "../posts/byline";
import { PostContent } from "../posts/post-content";

/** A floor (a quoted ancestor comment) is repeated above each of its replies, so a long one is cut short. */
const MAX_CHARACTERS = 300;

const numberOf = (floor: Floor | undefined): number => floor?.position ?? 0;

/** The ancestors of the comment `id`, stacked as "floors". Each press unfolds more of the hidden middle. */
export function Chain({ id, folded }: { id: Id; folded: Floor[] }): ReactNode {
  const t = useTranslations("comments");
  const list = useRef<HTMLOListElement>(null);
  const { unfolded, error, unfold } = useUnfolded(id, folded);
  const floors = uniqueBy([...folded, ...unfolded], (floor) => floor.id).sort(
    (a, b) => numberOf(a) - numberOf(b),
  );
  if (floors.length === 0) return null;

  function press(from: number): void {
    // Move the focus to the list, because the pressed button is about to disappear.
    list.current?.focus({ preventScroll: true });
    unfold(from);
  }
  return (
    <ol
      ref={list}
      tabIndex={-1}
      aria-label={t("chain")}
      className="divide-y divide-line rounded-xl bg-paper text-sm *:px-3 *:py-2"
    >
      {floors.map((floor, at) => {
        const from = numberOf(floors[at - 1]) + 1;
        return (
          <Fragment key={floor.id}>
            {from < numberOf(floor) && (
              <li className="space-y-2 text-center">
                <button className={TEXT_ACTION} onClick={() => press(from)}>
                  {t("unfold", { count: numberOf(floor) - from })}
                </button>
                <Problem error={error} />
              </li>
            )}
            <FloorRow floor={floor} />
          </Fragment>
        );
      })}
    </ol>
  );
}

interface Unfolded {
  unfolded: Floor[];
  error: Error | null;
  unfold(from: number): void;
}

/** Loads the unfolded floors, and again whenever the list reloads the comment, so that removed ones disappear. */
function useUnfolded(id: Id, folded: Floor[]): Unfolded {
  const [starts, setStarts] = useState<number[]>([]);
  const load = async (from: number): Promise<Floor[]> =>
    (await api<{ items: Floor[] }>("GET", `/posts/${id}/chain`, { params: { from } })).items;
  const query = useQuery({
    queryKey: ["chain", id, starts],
    queryFn: async () => (await Promise.all(starts.map(load))).flat(),
    enabled: starts.length > 0,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const refresh = useEffectEvent(() => starts.length > 0 && query.refetch());
  useEffect(() => void refresh(), [folded]);

  return {
    unfolded: query.data ?? [],
    error: query.error,
    unfold: (from) => (starts.includes(from) ? void query.refetch() : setStarts([...starts, from])),
  };
}

function FloorRow({ floor }: { floor: Floor }): ReactNode {
  const t = useTranslations();
  return (
    <li>
      <span className="float-right ml-3 text-xs leading-6 text-muted tabular-nums">
        {t("comments.floor", { number: numberOf(floor) })}
      </span>
      {floor.state === "live" ? (
        <Quoted post={floor.value} />
      ) : (
        <p className="text-muted italic">{t(`kinds.comment.${floor.state}`)}</p>
      )}
    </li>
  );
}

function Quoted({ post }: { post: BarePostView }): ReactNode {
  const t = useTranslations("comments");
  return (
    <div className="inset">
      <Byline post={post} />
      {textOf(post.html).length <= MAX_CHARACTERS ? (
        <PostContent post={post} />
      ) : (
        <p dir="auto" className="wrap-anywhere">
          {excerptOf(post.html)}{" "}
          <a href={`/p/${post.id}`} className="text-accent underline">
            {t("readAll")}
          </a>
        </p>
      )}
    </div>
  );
}
