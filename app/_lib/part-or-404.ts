import { notFound } from "next/navigation";
import type { Part } from "@/lib/site/parts";
import { isSwitchedOff } from "@/lib/site/switched-off";

/** The not-found page then says that the part is off. `loadList` does this for a page that shows one of a part's lists. */
export async function partOr404(part: Part | undefined): Promise<void> {
  if (part && (await isSwitchedOff(part))) notFound();
}
