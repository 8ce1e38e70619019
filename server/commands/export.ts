import { once } from "node:events";
import { handleSchema } from "@/lib/accounts/account";
import { getAccount } from "@/lib/accounts/find-account";
import { exportSite } from "@/lib/export/export-site";
import { readConfig } from "@/lib/platform/config";
import { snapshot } from "@/lib/platform/postgres";
import { runtime } from "@/lib/platform/runtime";
import { ownSource } from "@/lib/records/own-source";
import { withSite } from "../site";
import { parseFlag } from "./flags";

export async function runExport({ user }: { user?: string }): Promise<void> {
  const handle = parseFlag("--user", handleSchema.optional(), user);
  await withSite(
    readConfig(),
    async () => {
      const account = handle ? await getAccount(handle) : undefined;
      async function write(): Promise<void> {
        for await (const text of exportSite(account?.id)) {
          if (!process.stdout.write(text)) await once(process.stdout, "drain");
        }
      }
      // The first export stores it, and a snapshot cannot.
      await ownSource();
      // On the embedded database a snapshot would hold up the whole site.
      await (runtime().embedded ? write() : snapshot(write));
    },
    { mustExist: true },
  );
}
