import { listEndpoint } from "@/lib/http/list-endpoint";
import { ownNotifications } from "@/lib/notifications/read-notifications";

export const GET = listEndpoint("Your notifications", ownNotifications, "member");
