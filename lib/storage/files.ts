import { join } from "node:path";
import { processState, runtime } from "@/lib/platform/runtime";
import { diskStore } from "./disk";
import { s3Store } from "./s3";
import type { Store } from "./store";

export const mediaFolder = (dataDir: string): string => join(dataDir, "media");

export const files = processState("storage", (): Store => {
  const { s3, dataDir } = runtime().config;
  return s3 ? s3Store(s3) : diskStore(mediaFolder(dataDir));
});
