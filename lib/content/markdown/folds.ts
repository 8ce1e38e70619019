import type { Markdown, Token } from "./parser";

const FENCE = /^(:{3,})\s*(?:(warning|spoiler|quote)(?!\S)|(?=\p{L}|$))\s*(.*)$/iu;
/** Browsers give up nesting elements at a few hundred. */
const MAX_DEPTH = 50;

/** Between `::: warning Why` or `::: quote` and `:::`, text is folded away until the reader opens it. */
export function folds(markdown: Markdown): void {
  // Each fence is first a token by itself, so that one inside a block of code is passed over.
  markdown.block.ruler.before(
    "fence",
    "fold",
    (state, line, _end, isSilent) => {
      const start = (state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0);
      const isCode = (state.sCount[line] ?? 0) - state.blkIndent >= 4;
      if (isCode || !state.src.startsWith(":::", start)) return false;
      const [content, markup, kind = "", summary] =
        FENCE.exec(state.src.slice(start, state.eMarks[line]).trimEnd()) ?? [];
      if (!content || isSilent) return Boolean(content);

      const token = state.push(kind || summary ? "fold_open" : "fold_close", "details", 0);
      Object.assign(token, { content, markup, info: summary });
      token.attrSet("class", kind.toLowerCase() === "quote" ? "quote" : "warning");
      state.line = line + 1;
      return true;
    },
    { alt: ["paragraph", "reference", "blockquote", "list"] },
  );

  // A fold that is never closed ends with the block that it is in.
  markdown.core.ruler.after("block", "pair_folds", (state) => {
    const [open, paired]: [Token[], Token[]] = [[], []];
    const closeFrom = (depth: number): void =>
      open.splice(depth).forEach(() => paired.push(new state.Token("fold_close", "details", -1)));

    for (const token of state.tokens) {
      while ((open.at(-1)?.level ?? -1) > token.level) closeFrom(open.length - 1);
      const closed = token.type === "fold_close" ? depthClosedBy(token, open) : -1;
      if (closed >= 0) {
        closeFrom(closed);
        continue;
      }
      if (token.type === "fold_open" && open.length < MAX_DEPTH)
        open.push(Object.assign(token, { nesting: 1 }));
      else if (token.tag === "details") token.type = "stray_fence";
      paired.push(token);
    }
    closeFrom(0);
    state.tokens = paired;
  });

  const { renderer, utils } = markdown;
  renderer.rules.fold_open = (tokens, index) => {
    const token = tokens[index] as Token;
    const summary = utils.escapeHtml(token.info || "…");
    return `<details${renderer.renderAttrs(token)}><summary>${summary}</summary>\n`;
  };
  renderer.rules.fold_close = () => "</details>\n";
  renderer.rules.stray_fence = (tokens, index) =>
    `<p>${utils.escapeHtml(tokens[index]?.content ?? "")}</p>\n`;
}

/** A fence closes the innermost fold with the same fence, or else one with a shorter fence. */
function depthClosedBy({ markup, level }: Token, open: Token[]): number {
  const last = (fits: (fence: string) => boolean): number =>
    open.findLastIndex((it) => it.level === level && fits(it.markup));
  const same = last((fence) => fence === markup);
  return same >= 0 ? same : last((fence) => fence.length < markup.length);
}
