import { memo, type ReactNode } from "react";

/** `html` is safe: it comes from the server's Markdown renderer, which lets none of the author's HTML through. */
export const Prose = memo(function Prose({ html }: { html: string }): ReactNode {
  // Code blocks and tables scroll sideways, and a keyboard can scroll only an element that it can focus.
  const __html = html.replace(/<(pre|table)>/g, '<$1 tabindex="0">');
  return <div dir="auto" className="prose" dangerouslySetInnerHTML={{ __html }} />;
});
