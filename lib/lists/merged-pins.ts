// A reader's pin on a list, and on the parts of it that are for their audiences.
import type { Id } from "@/lib/platform/ids/id";
import { LOWEST_KEY } from "@/lib/platform/ids/key";
import { forAudience, type List } from "./list";
import { expired, refuseIfExpired, takePins, type CurrentPin, type Pin } from "./pins";

/** A reader who may see more than a visitor. */
export interface Audiences {
  reader: Id;
  ids: Id[];
}

export interface PartPin extends Pin {
  audience: Id;
}

export interface MergedPin extends Pin {
  /** Those that have been written to, in the order of their audiences. */
  parts: PartPin[];
  /** Whom the parts were pinned for. */
  reader: Id;
}

export const pinsIn = (pin: MergedPin): Pin[] => [pin, ...pin.parts];

export const totalAt = (pin: MergedPin): number =>
  pinsIn(pin).reduce((sum, { size }) => sum + size, 0);

/** The state of one of a merged pin's lists. A part that the pin lacks is empty. */
export function stateAt(pin: MergedPin, { id }: List): Pick<Pin, "version" | "high"> {
  return pinsIn(pin).find(({ list }) => list.id === id) ?? { version: 0, high: LOWEST_KEY };
}

/**
 * Pins the list now, and refuses unless the pins that were sent can still be read. A reader who has left an
 * audience keeps the slots of their own earlier pins. Anyone else needs all of a pin's audiences.
 */
export async function takeMergedPin(
  list: List,
  { reader, ids }: Audiences = { reader: "0", ids: [] },
  sent: MergedPin[] = [],
): Promise<MergedPin> {
  const lacking = sent.flatMap((pin) => {
    const audiences = pin.parts.flatMap(({ audience }) => (ids.includes(audience) ? [] : audience));
    if (audiences.length > 0 && pin.reader !== reader) throw expired();
    return audiences;
  });
  const audiences = [...ids.toSorted(), ...lacking];
  const current = await takePins([list, ...audiences.map((id) => forAudience(list, id))]);
  const byList = new Map(current.map((pin) => [pin.list.id, pin]));
  for (const pin of sent.flatMap(pinsIn))
    refuseIfExpired(pin, byList.get(pin.list.id) as CurrentPin);

  const [whole, ...parts] = current as [CurrentPin, ...CurrentPin[]];
  const own = parts
    .slice(0, ids.length)
    .map((part, at) => ({ ...part, audience: audiences[at] as Id }));
  return { ...whole, reader, parts: own.filter(({ version }) => version > 0) };
}
