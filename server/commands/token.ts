import { z } from "zod";
import { handleSchema, type Role } from "@/lib/accounts/account";
import { issueTokens } from "@/lib/accounts/api-tokens";
import { readConfig } from "@/lib/platform/config";
import { parse } from "@/lib/platform/validation";
import { withSite } from "../site";

export async function token(handles: string[], { role }: { role?: Role }): Promise<void> {
  for (const handle of handles) {
    const label = `handle ${JSON.stringify(handle)}`;
    parse(z.object({ [label]: handleSchema }), { [label]: handle });
  }
  const tokens = await withSite(readConfig(), () => issueTokens(handles, role));
  console.log(tokens.join("\n"));
}
