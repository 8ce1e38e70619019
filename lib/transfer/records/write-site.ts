// Applies site records. They fill in the settings that are still at their defaults, and overwrite nothing.
import { isDeepStrictEqual } from "node:util";
import { signInRules } from "@/lib/accounts/sign-in-rules";
import { findContradiction } from "@/lib/site/contradictions";
import { SITE_PICTURES, storePicture } from "@/lib/site/look/picture-files";
import { chosenSettings, site, SITE_DEFAULTS, type SiteSettings } from "@/lib/site/site";
import { is, type RecordOf, type SiteRecord } from "./record";

/** Returns how many records changed something. */
export async function writeSite(records: SiteRecord[]): Promise<number> {
  let applied = 0;
  for (const record of records.filter(is("site"))) if (await apply(record)) applied++;
  return applied;
}

async function apply(record: RecordOf<"site">): Promise<boolean> {
  // An empty change locks the settings, and gives them as they are now.
  const before = await site.change({});
  const own = chosenSettings(before);
  const wanted = { ...chosenSettings({ ...SITE_DEFAULTS, ...record }), ...own };
  // This site may have switched off a part that the record's choices need.
  const { forum, timeline, landing } = before;
  const isAtOdds = findContradiction({ ...SITE_DEFAULTS, ...wanted }) !== undefined;
  const fields: Partial<SiteSettings> = isAtOdds ? { ...wanted, forum, timeline, landing } : wanted;
  await site.change(fields);

  for (const picture of SITE_PICTURES) {
    const drawn = record.drawn?.[picture];
    if (drawn && !before[picture]) await storePicture(picture, drawn);
  }
  const isStricter =
    record.staffNeedSecondFactor && !(await signInRules.read()).staffNeedSecondFactor;
  if (isStricter) await signInRules.change({ staffNeedSecondFactor: true });
  return isStricter || !isDeepStrictEqual(await site.read(), before);
}
