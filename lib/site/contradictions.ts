import { Refusal } from "@/lib/platform/errors";
import { canLandOn } from "./parts";
import type { SiteSettings } from "./site";

/** Finds why these settings cannot stand together. */
export function findContradiction(settings: SiteSettings): Refusal | undefined {
  if (!settings.forum && !settings.timeline) {
    const message = "The forum and the timeline cannot both be off.";
    return new Refusal("invalid_request", message, { detail: "both_off" });
  }
  if (canLandOn(settings, settings.landing)) return undefined;
  const message = `landing: "${settings.landing}" is in a part of the site that would be off`;
  return new Refusal("invalid_request", message, { detail: "landing_off" });
}
