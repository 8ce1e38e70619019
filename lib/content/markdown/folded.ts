/** Folds Markdown away, under a content warning or as a quotation. */
export function folded(kind: "warning" | "quote", summary: string, markdown: string): string {
  const longest = (markdown.match(/:{3,}/g) ?? []).reduce(
    (most, run) => Math.max(most, run.length),
    2,
  );
  const fence = ":".repeat(longest + 1);
  return `${`${fence} ${kind} ${summary.replaceAll(/\s+/g, " ")}`.trim()}\n${markdown}\n${fence}`;
}

/** Undoes `folded`, for a text that is wholly under a content warning. */
export function unfolded(markdown: string): { warning?: string; body: string } {
  const [, , warning = "", body = ""] = /^(:{3,}) warning ?(.*)\n([^]*)\n\1$/.exec(markdown) ?? [];
  return folded("warning", warning, body) === markdown ? { warning, body } : { body: markdown };
}
