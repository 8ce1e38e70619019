import { z } from "zod";
import { handleSchema } from "@/lib/accounts/account";
import { endpoint } from "@/lib/http/endpoint";
import { follow, unfollow } from "@/lib/relations/follow";

const params = z.object({ handle: handleSchema });

export const PUT = endpoint({
  summary: "Follow an account",
  access: "member",
  params,
  handle: ({ viewer, params }) => follow(viewer, params.handle),
});

export const DELETE = endpoint({
  summary: "Stop following an account",
  access: "member",
  params,
  handle: ({ viewer, params }) => unfollow(viewer, params.handle),
});
