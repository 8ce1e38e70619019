import { splitTexts, tokenOf, type Markdown, type Token } from "./parser";
import { UNSPACED } from "./scripts";

export const LINK_REL = "nofollow ugc";

/**
 * Where no space follows an address, it ends at the script's punctuation, or where a plain address runs into that
 * script. After a slash or the like it goes on, as in "/wiki/日本語".
 */
const ADDRESS = new RegExp(
  String.raw`^[!-~]*[a-zA-Z\d](?=[.,!?]?[${UNSPACED}])|^[^，。、；：！？（）「」『』【】《》“”]+`,
  "u",
);
const WWW = /(?<![\w.@/-])www\.(?=[\p{L}\d-]+\.\p{L})/giu;

/** Makes links of the addresses in a text, and lets only safe ones be written as links. */
export function links(markdown: Markdown): void {
  const { linkify } = markdown;
  // "index.md" and "setup.py" are file names far more often than they are hosts.
  linkify.set({ fuzzyLink: false });

  const matchAtStart = linkify.matchAtStart.bind(linkify);
  linkify.matchAtStart = (text) => {
    const match = matchAtStart(text);
    const address = match && ADDRESS.exec(match.raw)?.[0];
    return address && address !== match.raw ? (matchAtStart(address) ?? match) : match;
  };

  markdown.validateLink = (url: string): boolean => {
    const scheme = /^([a-z][a-z\d+.-]*):/i.exec(url.trim())?.[1]?.toLowerCase();
    return scheme === undefined || ["http", "https", "mailto"].includes(scheme);
  };

  markdown.core.ruler.after("linkify", "www", (state) =>
    splitTexts(state, (text) => {
      const tokens: Token[] = [];
      let done = 0;
      for (const { index } of text.matchAll(WWW)) {
        const url = index >= done && linkify.matchAtStart(`https://${text.slice(index)}`)?.raw;
        if (!url) continue;
        const content = url.slice("https://".length);
        const attrs: Token["attrs"] = [["href", markdown.normalizeLink(url)]];
        tokens.push(
          tokenOf(state, "text", { content: text.slice(done, index) }),
          tokenOf(state, "link_open", { tag: "a", nesting: 1, attrs, info: "auto" }),
          tokenOf(state, "text", { content }),
          tokenOf(state, "link_close", { tag: "a", nesting: -1, info: "auto" }),
        );
        done = index + content.length;
      }
      if (done === 0) return undefined;
      return [...tokens, tokenOf(state, "text", { content: text.slice(done) })];
    }),
  );

  markdown.core.ruler.push("mark_links", (state) => {
    for (const block of state.tokens) {
      let isInLink = false;
      for (const token of block.children ?? []) {
        if (token.type === "link_open") token.attrSet("rel", LINK_REL);
        if (token.tag === "a") isInLink = token.type === "link_open";
        if (token.type === "image") token.meta = { isInLink };
      }
    }
  });
}
