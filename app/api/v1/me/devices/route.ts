import { z } from "zod";
import { endpoint } from "@/lib/http/endpoint";
import { deviceSchema, getDevices, revokeOtherDevices } from "@/lib/sign-in/devices";

export const GET = endpoint({
  summary: "The browsers in which you are signed in",
  access: "owner",
  answer: z.object({ devices: z.array(deviceSchema) }),
  handle: async ({ viewer, credential }) => ({ devices: await getDevices(viewer, credential) }),
});

export const DELETE = endpoint({
  summary: "Sign out every device but this one",
  access: "owner",
  handle: ({ viewer, credential }) => revokeOtherDevices(viewer, credential),
});
