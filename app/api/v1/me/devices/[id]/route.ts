import { z } from "zod";
import { endpoint } from "@/lib/http/endpoint";
import { storableText } from "@/lib/platform/validation";
import { revokeDevice } from "@/lib/sign-in/devices";

export const DELETE = endpoint({
  summary: "Sign out one of your devices",
  access: "owner",
  params: z.object({ id: storableText }),
  handle: ({ viewer, params }) => revokeDevice(viewer, params.id),
});
