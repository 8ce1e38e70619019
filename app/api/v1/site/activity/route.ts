import { z } from "zod";
import { activityDaySchema, getActivity } from "@/lib/discovery/figures/activity";
import { endpoint } from "@/lib/http/endpoint";

export const GET = endpoint({
  summary: "Posts, sign-ups and active members, for each recent day",
  access: "admin",
  answer: z.object({ days: z.array(activityDaySchema) }),
  handle: async () => ({ days: await getActivity() }),
});
