import { z } from "zod";
import { handleSchema } from "@/lib/accounts/account";
import { approveFollower, removeFollower } from "@/lib/discovery/change-relations/follow";
import { endpoint } from "@/lib/http/endpoint";

const params = z.object({ handle: handleSchema });

export const PUT = endpoint({
  summary: "Let an account that has asked follow you",
  access: "member",
  params,
  handle: ({ viewer, params }) => approveFollower(viewer, params.handle),
});

export const DELETE = endpoint({
  summary: "Turn down a request to follow you",
  access: "member",
  params,
  handle: ({ viewer, params }) => removeFollower(viewer, params.handle),
});
