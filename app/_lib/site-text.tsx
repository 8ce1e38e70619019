import { LRUCache } from "lru-cache";
import type { ReactNode } from "react";
import { Prose } from "@/components/platform/ui/prose";
import { showRemoteImages } from "@/lib/content/markdown/render";
import { renderWithoutBlocking } from "@/lib/content/markdown/render-task";
import { processState } from "@/lib/platform/process/runtime";
import { DOCUMENTS, type DocumentName } from "@/lib/site/documents";
import { site } from "@/lib/site/site";

/** HTML by its Markdown, with room for each text. */
const rendered = processState(
  "site-texts",
  () =>
    new LRUCache<string, string>({
      max: DOCUMENTS.length + 1,
      ignoreFetchAbort: true,
      fetchMethod: async (text) => (await renderWithoutBlocking(text, "site")).html,
    }),
);

/** One of the texts that an admin writes in Markdown. */
export async function SiteText({ name }: { name: DocumentName | "welcome" }): Promise<ReactNode> {
  const { [name]: text, remoteImages } = await site.read();
  if (text === "") return null;
  const html = await rendered().forceFetch(text);
  return <Prose html={remoteImages ? showRemoteImages(html) : html} />;
}
