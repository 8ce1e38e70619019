import { endpoint } from "@/lib/http/endpoint";
import { badgesSchema, getBadges } from "@/lib/notifications/badges";

export const GET = endpoint({
  summary: "How much you have not read",
  access: "member",
  answer: badgesSchema,
  handle: ({ viewer }) => getBadges(viewer),
});
