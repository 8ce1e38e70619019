import { signInRules } from "@/lib/accounts/sign-in-rules";
import { readPictureFile, SITE_PICTURES, type SitePicture } from "@/lib/site/look/picture-files";
import { chosenSettings, site } from "@/lib/site/site";
import type { Exported, Scope } from "./scan";

/** The settings that differ from their defaults, after the files of the logo and the icon. */
export async function* exportSettings({ account }: Scope): Exported {
  if (account) return;
  const pictures: Partial<Record<SitePicture, string>> = {};
  for (const picture of SITE_PICTURES) {
    const file = await readPictureFile(`${picture}.webp`);
    if (!file) continue;
    const name = (pictures[picture] = `${file.digest}.webp`);
    yield { type: "file", name, part: 0, data: file.bytes.toString("base64") };
  }
  const rules = await signInRules.read();
  const fields = {
    ...chosenSettings(await site.read()),
    ...pictures,
    ...(rules.staffNeedSecondFactor && rules),
  };
  if (Object.keys(fields).length > 0) yield { type: "site", ...fields };
}
