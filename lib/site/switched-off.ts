import { Refusal } from "@/lib/platform/errors";
import { isOn, type Part } from "./parts";
import { site } from "./site";

const NAMES: Record<Part, string> = {
  forum: "The forum",
  timeline: "The timeline",
  recommended: "For you",
  nearby: "Nearby",
  leaderboard: "The leaderboard",
};

export const isSwitchedOff = async (part: Part): Promise<boolean> => !isOn(await site.read(), part);

export async function refuseIfOff(part: Part): Promise<void> {
  if (!(await isSwitchedOff(part))) return;
  const message = `${NAMES[part]} is switched off on this site.`;
  throw new Refusal("forbidden", message, { detail: `${part}_off` });
}
