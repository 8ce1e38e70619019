import { z } from "zod";
import { endpoint } from "@/lib/http/endpoint";
import { startAtProvider } from "@/lib/sign-in/providers";

const RETURNS = { onSuccess: "/settings/security", onFailure: "/settings/security" };

export const PUT = endpoint({
  summary: "Start to link a provider to your account. Send the browser to the answer's url",
  access: "recent",
  throttle: "signingIn",
  params: z.object({ provider: z.string() }),
  answer: z.object({ url: z.string() }),
  handle: async (call) => ({
    url: await startAtProvider(call.params.provider, "link", RETURNS, call),
  }),
});
