import { memberAnswerSchema } from "@/lib/accounts/viewer";
import { endpoint } from "@/lib/http/endpoint";
import { signInAsDemo } from "@/lib/lab/demo/demo";

export const POST = endpoint({
  summary: "On a demo site, sign in as the demo member",
  access: "public",
  throttle: "signingIn",
  answer: memberAnswerSchema,
  handle: async (call) => ({ account: await signInAsDemo(call) }),
});
