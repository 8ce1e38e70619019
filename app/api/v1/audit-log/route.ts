import { logEntries } from "@/lib/audit-log/read-log";
import { listEndpoint } from "@/lib/http/list-endpoint";

export const GET = listEndpoint("What the staff have done", logEntries, "moderator");
