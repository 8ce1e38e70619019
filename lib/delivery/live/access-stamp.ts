import { closedForums } from "@/lib/content/forums/closed-forums";
import { site } from "@/lib/site/site";

/** It differs after a change by which many readers may have lost some content. It costs no query of its own. */
export async function accessStamp(): Promise<string> {
  const [{ stamp }, { access }] = await Promise.all([closedForums(), site.read()]);
  return `${access} ${stamp}`;
}
