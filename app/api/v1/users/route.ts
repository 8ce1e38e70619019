import { z } from "zod";
import { accountSchema, handleSchema } from "@/lib/accounts/account";
import { suggestAccounts } from "@/lib/accounts/suggest-accounts";
import { endpoint } from "@/lib/http/endpoint";

export const GET = endpoint({
  summary: "A few accounts whose handle starts with a prefix",
  access: "member",
  params: z.object({ prefix: handleSchema }),
  answer: z.object({ accounts: z.array(accountSchema) }),
  handle: async ({ params }) => ({ accounts: await suggestAccounts(params.prefix) }),
});
