import { unreadThreads } from "@/lib/discovery/dog-ears/unread-threads";
import { listEndpoint } from "@/lib/http/list-endpoint";

export const GET = listEndpoint(
  "The threads that you have opened or watch, and that have unread posts",
  unreadThreads,
  "member",
);
