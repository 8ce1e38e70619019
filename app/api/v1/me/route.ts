import { memberAnswerSchema } from "@/lib/accounts/viewer";
import { endpoint } from "@/lib/http/endpoint";

export const GET = endpoint({
  summary: "The account that is signed in, with its role",
  access: "member",
  answer: memberAnswerSchema,
  handle: ({ viewer }) => Promise.resolve({ account: viewer }),
});
