import { readConfig } from "@/lib/platform/config";
import { checkSite } from "../check-site";
import { withSite } from "../site";

const MAX_FAULTS_SHOWN = 50;

export async function check({ repair = false }: { repair?: boolean }): Promise<void> {
  await withSite(readConfig(), async () => {
    const found = await countFaults(repair);
    const left = repair && found > 0 ? await countFaults(false) : found;
    if (left > 0) {
      const advice = repair ? "that could not be repaired" : "(--repair puts them right)";
      throw new Error(`Faults found: ${left} ${advice}.`);
    }
    if (found > 0) console.log(`Faults repaired: ${found}.`);
    console.log("Lists, slices, counts and caches agree with the content.");
  });
}

async function countFaults(repair: boolean): Promise<number> {
  let count = 0;
  for await (const fault of checkSite()) {
    if (++count <= MAX_FAULTS_SHOWN) console.log(fault.description);
    if (repair) await fault.repair();
  }
  return count;
}
