import { z } from "zod";
import { handleSchema } from "@/lib/accounts/account";
import { endpoint } from "@/lib/http/endpoint";
import { getProfile, profileSchema } from "@/lib/profiles/get-profile";

export const GET = endpoint({
  summary: "An account, with its counts",
  access: "anyone",
  params: z.object({ handle: handleSchema }),
  answer: z.object({ account: profileSchema }),
  handle: async ({ params }) => ({ account: await getProfile(params.handle) }),
});
