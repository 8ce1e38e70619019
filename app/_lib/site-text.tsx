import type { ReactNode } from "react";
import { Prose } from "@/components/platform/ui/prose";
import { showRemoteImages } from "@/lib/content/markdown/images";
import { renderSiteText } from "@/lib/content/markdown/site-texts";
import type { DocumentName } from "@/lib/site/documents";
import { site } from "@/lib/site/site";

/** One of the texts that an admin writes in Markdown. */
export async function SiteText({ name }: { name: DocumentName | "welcome" }): Promise<ReactNode> {
  const { [name]: text, remoteImages } = await site.read();
  if (text === "") return null;
  const html = await renderSiteText(text);
  return <Prose html={remoteImages ? showRemoteImages(html) : html} />;
}
