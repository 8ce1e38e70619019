import { z } from "zod";
import { endpoint } from "@/lib/http/endpoint";
import { valueOf } from "@/lib/lists/page";
import { presentReviews, reviewSchema } from "@/lib/moderation/queue";
import { found } from "@/lib/platform/errors";
import { idSchema } from "@/lib/platform/ids/id";

export const GET = endpoint({
  summary: "A review that is open",
  access: "forum-moderator",
  params: z.object({ id: idSchema }),
  answer: z.object({ review: reviewSchema }),
  async handle({ viewer, params }) {
    const [slot] = await presentReviews(viewer, [params.id]);
    return { review: found(valueOf(slot), "open review") };
  },
});
