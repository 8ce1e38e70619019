import { z } from "zod";
import { pinPost, unpinPost } from "@/lib/content/profiles/pin-post";
import { endpoint } from "@/lib/http/endpoint";
import { idSchema } from "@/lib/platform/ids/id";

const params = z.object({ id: idSchema });

export const PUT = endpoint({
  summary: "Pin a post to your profile",
  access: "member",
  params,
  handle: ({ viewer, params }) => pinPost(viewer, params.id),
});

export const DELETE = endpoint({
  summary: "Unpin a post from your profile",
  access: "member",
  params,
  handle: ({ viewer, params }) => unpinPost(viewer, params.id),
});
