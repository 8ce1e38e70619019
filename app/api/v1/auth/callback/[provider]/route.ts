import { z } from "zod";
import { endpoint } from "@/lib/http/endpoint";
import { returnFromProvider } from "@/lib/sign-in/providers";

export const GET = endpoint({
  summary: "Where a provider sends the browser back to",
  access: "public",
  throttle: "signingIn",
  params: z.object({ provider: z.string() }),
  status: 302,
  async handle(call) {
    const { search } = new URL(call.request.url);
    call.responseHeaders.set(
      "location",
      await returnFromProvider(call.params.provider, search, call),
    );
  },
});
