import { memo, type MouseEvent, type ReactNode } from "react";

interface ProseProps {
  /** It is safe: it comes from the server's Markdown renderer, which lets none of the author's HTML through. */
  html: string;
  /** It must stay the same function, or else the HTML is set again, and its folds close. */
  onClick?(click: MouseEvent): void;
}

export const Prose = memo(function Prose({ html, onClick }: ProseProps): ReactNode {
  // Code blocks and tables scroll sideways, and a keyboard can scroll only an element that it can focus.
  const __html = html.replace(/<(pre|table)\b/g, '<$1 tabindex="0"');
  return (
    <div dir="auto" className="prose" onClick={onClick} dangerouslySetInnerHTML={{ __html }} />
  );
});
