import { useTranslations } from "next-intl";
import { memo, type ReactNode } from "react";
import type { Item } from "@/lib/lists/page";
import type { Opening } from "./decide/land";
import type { ItemKind, Noun } from "./item-kind";
import type { Picker } from "./picker";
import { useServerTurn } from "./use-server-turn";

interface RowProps<Value> {
  item: Item<Value>;
  kind: ItemKind<Value>;
  Tick: Picker["Tick"] | undefined;
  total: number | null;
  isMarked: boolean;
  /** The server rendered it after the rows of an ordinary page. */
  isLate: boolean;
  /** Set on the row that the page opens at. */
  opening: Opening["at"] | undefined;
}

function PlainRow<Value>(props: RowProps<Value>): ReactNode {
  const { item, kind, Tick, total, isMarked, opening } = props;
  useServerTurn(props.isLate);
  return (
    <article
      tabIndex={-1}
      data-id={item.id}
      data-state={item.state}
      data-opening={opening}
      aria-posinset={item.position ?? undefined}
      aria-setsize={total ?? -1}
      className={isMarked ? "row marked" : "row"}
    >
      {Tick && item.state === "live" && <Tick id={item.id} value={item.value} />}
      {item.state === "live" ? (
        <kind.Item value={item.value} position={item.position} />
      ) : (
        <>
          <Absence noun={kind.noun} state={item.state} />
          {item.remains && kind.Remains && <kind.Remains id={item.id} remains={item.remains} />}
        </>
      )}
    </article>
  );
}

function Absence({ noun, state }: { noun: Noun; state: "gone" | "hidden" }): ReactNode {
  const t = useTranslations("kinds");
  return <p className="text-sm text-muted italic">{t(`${noun}.${state}`)}</p>;
}

// The list renders again whenever the reader scrolls onto another page. `memo` spares the unchanged rows.
export const Row = memo(PlainRow) as typeof PlainRow;
