import { userThreads } from "@/lib/content/forums/list-definitions";
import { listEndpoint } from "@/lib/http/list-endpoint";

export const GET = listEndpoint("The threads that an account started", userThreads);
