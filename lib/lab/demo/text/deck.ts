import type { Random } from "../random";

/** Deals items at random, for ever. An item comes again only after two thirds of the others have been dealt. */
export function deckOf<Item>(items: readonly Item[], random: Random): () => Item {
  const waiting: Item[] = [];
  for (const item of items) waiting.splice(random.below(waiting.length + 1), 0, item);
  return () => {
    const [item] = waiting.splice(random.below(Math.ceil(waiting.length / 3)), 1);
    if (item === undefined) throw new RangeError("There is nothing to deal.");
    waiting.push(item);
    return item;
  };
}
