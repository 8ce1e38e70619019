import { endpoint } from "@/lib/http/endpoint";
import { getMethods, methodsSchema } from "@/lib/sign-in/methods";

export const GET = endpoint({
  summary: "The ways in which you can sign in",
  access: "owner",
  answer: methodsSchema,
  handle: ({ viewer }) => getMethods(viewer),
});
