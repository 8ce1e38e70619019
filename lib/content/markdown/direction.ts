import type { Markdown, Token } from "./parser";
import { directionOf, RTL_LETTER } from "./scripts";

/** These tags only group the cells of a table. */
const WITHOUT_DIRECTION = ["thead", "tbody", "tr"];

/**
 * In a text with any right-to-left script, gives each block the direction of its first letter. HTML's own
 * `dir="auto"` would count a mention or an address at the start.
 */
export function direction(markdown: Markdown): void {
  markdown.core.ruler.push("direction", ({ src, tokens }) => {
    if (!RTL_LETTER.test(src)) return;
    const open: Token[] = [];
    for (const token of tokens) {
      if (token.nesting === 1) open.push(token);
      if (token.nesting === -1) open.pop();
      const found = directionOf(token.type === "fold_open" ? token.info : wordsOf(token));
      if (!found) continue;
      for (const block of open)
        if (!block.attrGet("dir") && !WITHOUT_DIRECTION.includes(block.tag))
          block.attrSet("dir", found);
    }
  });
}

/** The author's words come first. A line without any goes by its tags, mentions, addresses and code. */
function wordsOf({ children }: Token): string {
  const all = children ?? [];
  const isAddress = (at: number): boolean =>
    all[at - 1]?.type === "link_open" && all[at - 1]?.info === "auto";
  const words = all.map(({ type, content }, at) =>
    type === "text" && !isAddress(at) ? content : "",
  );
  const others = all.map(({ type, info, content }) => (type === "html_inline" ? info : content));
  return [...words, ...others].join("");
}
