import { z } from "zod";
import { handleSchema } from "@/lib/accounts/account";
import { endpoint } from "@/lib/http/endpoint";
import { resetSecondFactor } from "@/lib/moderation/admin/second-factors";

export const DELETE = endpoint({
  summary: "Turn off the second factor of another account, whose owner is locked out",
  access: "admin",
  params: z.object({ handle: handleSchema }),
  handle: ({ viewer, params }) => resetSecondFactor(viewer, params.handle),
});
