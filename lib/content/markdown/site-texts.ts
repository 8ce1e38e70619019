import { LRUCache } from "lru-cache";
import { processState } from "@/lib/platform/process/runtime";
import { DOCUMENTS } from "@/lib/site/documents";
import { renderWithoutBlocking } from "./render-for-site";

/** HTML by its Markdown, with room for each page and the welcome text. */
const rendered = processState(
  "site-texts",
  () =>
    new LRUCache<string, string>({
      max: DOCUMENTS.length + 1,
      ignoreFetchAbort: true,
      fetchMethod: async (text) => (await renderWithoutBlocking(text, "site")).html,
    }),
);

/** Renders a text of the site's settings, once in each process. */
export const renderSiteText = (text: string): Promise<string> => rendered().forceFetch(text);
