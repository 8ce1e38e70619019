import type { Viewer } from "@/lib/accounts/viewer";
import { demoSetting } from "@/lib/demo/demo";
import { rateLimit } from "@/lib/platform/rate-limit";
import { runtime } from "@/lib/platform/runtime";

export async function mayUseLab({ role }: Viewer): Promise<boolean> {
  const { lab } = runtime().config;
  if (role === "admin" || lab === "open") return true;
  return lab === undefined && (await demoSetting.read()) !== undefined;
}

/** Roughly in proportion to the work, so that all visitors together take a small part of a core. */
export const COSTS = { read: 1, step: 5, measurement: 100 };

export const spendOnLab = rateLimit("lab", 2000);
