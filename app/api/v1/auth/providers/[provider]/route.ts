import { z } from "zod";
import { returnPath } from "@/app/_lib/return-path";
import { withParams } from "@/components/platform/api/client";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { MAX_URL_CHARACTERS } from "@/lib/platform/limits";
import { textUpTo } from "@/lib/platform/validation";
import { startAtProvider } from "@/lib/sign-in/providers";

export const POST = endpoint({
  summary: "Start to sign in with a provider. Send the browser to the answer's url",
  access: "public",
  throttle: "signingIn",
  params: z.object({ provider: z.string() }),
  body: json(z.strictObject({ next: textUpTo(MAX_URL_CHARACTERS).optional() }), {
    isOptional: true,
  }),
  answer: z.object({ url: z.string() }),
  async handle(call) {
    const next = returnPath(call.body);
    const returns = {
      onSuccess: withParams("/welcome", { next }),
      onFailure: withParams("/sign-in", { next }),
    };
    return { url: await startAtProvider(call.params.provider, "sign-in", returns, call) };
  },
});
