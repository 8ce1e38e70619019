import hljs from "highlight.js/lib/common";
import { MAX_HIGHLIGHT_MS, MAX_HIGHLIGHTED_CHARACTERS } from "@/lib/platform/limits";
import { withinTime } from "@/lib/platform/process/pacing";
import type { Markdown, Token } from "./parser";

hljs.configure({ classPrefix: "c-" });

const languageOf = ({ info }: Token): string => info.trim().split(/\s/, 1)[0] ?? "";

/** Colours a block of code whose fence names a language. */
export function highlight(markdown: Markdown): void {
  markdown.core.ruler.push("highlight", ({ tokens }) => {
    let room = MAX_HIGHLIGHTED_CHARACTERS;
    const blocks = tokens.filter(
      (it) =>
        it.type === "fence" && hljs.getLanguage(languageOf(it)) && (room -= it.content.length) >= 0,
    );
    if (blocks.length === 0) return;
    withinTime(MAX_HIGHLIGHT_MS, () => {
      for (const block of blocks) {
        const { value } = hljs.highlight(block.content, { language: languageOf(block) });
        // The rest of Dogear expects only the four entities that markdown-it writes.
        Object.assign(block, { type: "coloured", content: value.replaceAll("&#x27;", "'") });
      }
    });
  });
  markdown.renderer.rules.coloured = (tokens, index) => {
    const block = tokens[index] as Token;
    const language = markdown.utils.escapeHtml(languageOf(block));
    return `<pre><code class="language-${language}">${block.content}</code></pre>\n`;
  };
}
