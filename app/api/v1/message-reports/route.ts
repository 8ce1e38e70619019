import { listEndpoint } from "@/lib/http/list-endpoint";
import { openMessageReports } from "@/lib/moderation/messages/read-reports";

export const GET = listEndpoint("The open reports of messages", openMessageReports, "moderator");
