// Rendering and screening a text can take seconds, so both are done before a batch's transaction begins.
import type { Member } from "@/lib/accounts/viewer";
import type { Rendered } from "@/lib/content/markdown/render";
import { findMentioned } from "@/lib/content/markdown/render-for-site";
import { renderWithHandles } from "@/lib/content/markdown/render-task";
import { found } from "@/lib/platform/errors";
import type { Findings } from "@/lib/publishing/reviews/review";
import { screen } from "@/lib/publishing/reviews/screen";
import { isItem, type SiteRecord } from "./record";

export interface PreparedTexts {
  renderingOf(body: string): Rendered;
  /** Why the rules of review would hold a record that a member has uploaded. */
  findings: Map<SiteRecord, Findings | undefined>;
}

export async function prepareTexts(
  records: SiteRecord[],
  uploader: Member | undefined,
): Promise<PreparedTexts> {
  const renderings = new Map<string, Rendered>();
  const renderingOf = (body: string): Rendered => found(renderings.get(body), "rendered text");
  const findings: PreparedTexts["findings"] = new Map();

  const bodies = new Set(records.flatMap(bodiesOf));
  const handles = await findMentioned([...bodies]);
  // These accounts are made along with the posts that may mention them.
  for (const record of records) {
    const handle = "handle" in record ? record.handle : isItem(record) && record.author;
    if (handle && !record.strangers?.author) handles.add(handle.toLowerCase());
  }
  for (const body of bodies)
    renderings.set(body, await renderWithHandles(body, handles, "records"));

  for (const record of records) {
    if (!uploader || !isItem(record)) continue;
    const { body, media = [], poll } = record;
    const { html } = renderingOf(body);
    findings.set(record, await screen(uploader, { body, html, media, poll }));
  }
  return { renderingOf, findings };
}

function bodiesOf(record: SiteRecord): string[] {
  if (!("body" in record)) return [];
  return [record, ...((isItem(record) && record.versions) || [])].map(({ body }) => body);
}
