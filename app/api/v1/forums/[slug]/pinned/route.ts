import { pinnedThreads } from "@/lib/forums/forum-lists";
import { listEndpoint } from "@/lib/http/list-endpoint";

export const GET = listEndpoint("A forum's pinned threads", pinnedThreads);
