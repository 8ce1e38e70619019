import type { Id } from "@/lib/platform/ids/id";
import { makeKey } from "@/lib/platform/ids/key";
import { changeLists } from "./change-lists";
import type { Entry, List } from "./list";
import { liveKeysAt } from "./peek";

export interface Move {
  item: Id;
  from: List;
  to: List;
}

/** Moves items to other lists, with the keys that they have. An item that is not in its list is passed over. */
export async function moveEntries(moves: Move[]): Promise<void> {
  const keys = await liveKeysAt(
    moves.map(({ from, item }) => ({ list: from, key: makeKey(0, item) })),
  );
  const entriesIn = (side: "from" | "to"): Entry[] =>
    moves.flatMap((move, at) => (keys[at] ? { list: move[side], key: keys[at] } : []));
  await changeLists({ remove: entriesIn("from"), add: entriesIn("to") });
}
