import { z } from "zod";
import { handleSchema } from "@/lib/accounts/account";
import { removeFollower } from "@/lib/discovery/change-relations/follow";
import { endpoint } from "@/lib/http/endpoint";

const params = z.object({ handle: handleSchema });

export const DELETE = endpoint({
  summary: "Stop an account from following you",
  access: "member",
  params,
  handle: ({ viewer, params }) => removeFollower(viewer, params.handle),
});
