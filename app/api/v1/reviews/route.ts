import { listEndpoint } from "@/lib/http/list-endpoint";
import { reviewQueue } from "@/lib/moderation/queue";

export const GET = listEndpoint("The review queue", reviewQueue, "forum-moderator");
