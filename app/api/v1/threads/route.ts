import { allThreads } from "@/lib/content/forums/list-definitions";
import { listEndpoint } from "@/lib/http/list-endpoint";

export const GET = listEndpoint("The threads of all forums", allThreads);
