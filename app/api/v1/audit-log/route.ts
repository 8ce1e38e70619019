import { listEndpoint } from "@/lib/http/list-endpoint";
import { logEntries } from "@/lib/moderation/read-log";

export const GET = listEndpoint("What the staff have done", logEntries, "moderator");
