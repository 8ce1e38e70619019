import { useMutation } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { Fragment, useState, type ReactNode } from "react";
import { api } from "@/components/api/client";
import { Signature } from "@/components/posts/byline";
import { TEXT_ACTION } from "@/components/ui/button";
import { Problem } from "@/components/ui/form";
import { Prose } from "@/components/ui/prose";
import type { Floor } from "@/lib/comments/view";
import type { Id } from "@/lib/ids/id";
import { uniqueBy } from "@/lib/platform/collections";

const numberOf = (floor: Floor | undefined): number => floor?.position ?? 0;

/** The comments that the comment `id` answers, as floors. Each press unfolds more of the middle. */
export function Chain({ id, folded }: { id: Id; folded: Floor[] }): ReactNode {
  const t = useTranslations("comments");
  const [unfolded, setUnfolded] = useState<Floor[]>([]);
  const unfolding = useMutation({
    mutationFn: (from: number) =>
      api<{ items: Floor[] }>("GET", `/posts/${id}/chain`, { params: { from } }),
    onSuccess: ({ items }) => setUnfolded((earlier) => [...earlier, ...items]),
  });
  const floors = uniqueBy([...folded, ...unfolded], (floor) => floor.id).sort(
    (a, b) => numberOf(a) - numberOf(b),
  );
  if (floors.length === 0) return null;

  return (
    <ol
      aria-label={t("chain")}
      className="divide-y divide-line rounded-xl border border-line bg-card text-sm *:px-3 *:py-2"
    >
      {floors.map((floor, at) => {
        const from = numberOf(floors[at - 1]) + 1;
        return (
          <Fragment key={floor.id}>
            {from < numberOf(floor) && (
              <li className="space-y-2 text-center">
                <button
                  className={TEXT_ACTION}
                  disabled={unfolding.isPending}
                  onClick={() => unfolding.mutate(from)}
                >
                  {t("unfold", { count: numberOf(floor) - from })}
                </button>
                <Problem error={unfolding.error} />
              </li>
            )}
            <FloorRow floor={floor} />
          </Fragment>
        );
      })}
    </ol>
  );
}

function FloorRow({ floor }: { floor: Floor }): ReactNode {
  const t = useTranslations();
  return (
    <li className="flex gap-3">
      <div className="min-w-0 grow">
        {floor.state === "live" ? (
          <>
            <Signature post={floor.value} />
            <Prose html={floor.value.html} />
          </>
        ) : (
          <p className="text-muted italic">{t(`kinds.comment.${floor.state}`)}</p>
        )}
      </div>
      <span className="shrink-0 text-xs text-muted tabular-nums">
        {t("comments.floor", { number: numberOf(floor) })}
      </span>
    </li>
  );
}
