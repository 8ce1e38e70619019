import { useMutation, type UseMutationResult } from "@tanstack/react-query";
import type { Id } from "@/lib/platform/ids/id";
import type { ListAddress } from "../address";
import { landingAt, type ChooseLanding } from "../decide/land";
import type { History, Turn } from "../screen/use-history";
import type { Pages } from "./use-pages";

/** Takes a position, an item of a feed, or a page to turn to. Only a turn adds an entry to the history. */
export type Jump = UseMutationResult<unknown, Error, number | { id: Id } | Turn>;

/** Moves to another part of the list. */
export function useJump<Value>(
  { limit }: ListAddress,
  pages: Pages<Value>,
  turn: History["turn"],
): Jump {
  const { mode, first } = pages;
  return useMutation({
    mutationFn(to) {
      if (typeof to !== "number") {
        if ("page" in to) return turn(to);
        return pages.goTo({ around: to.id, pin: first.pin }, () => ({ to: "row", id: to.id }));
      }
      const position = Math.min(Math.max(to, 1), mode.kind === "numbered" ? mode.total : 1);
      const choose: ChooseLanding = (items) => landingAt(position, items);
      return pages.goTo({ page: Math.ceil(position / limit), pin: first.pin }, choose);
    },
  });
}
