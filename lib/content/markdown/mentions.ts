import { BEFORE_NO_MENTION, HANDLE } from "./handles";
import type { Env, Markdown } from "./parser";

/** Not "@josé", a package such as "@ada/core", or an account elsewhere such as "@ada.example.social". */
const AFTER_NO_MENTION = String.raw`[\w@\p{sc=Latin}\p{Mn}]|/\w|\.[a-zA-Z]|-[\w-]*[./][a-zA-Z]`;
/** The first group has the underscores that open an emphasis around the mention. */
const MENTION = new RegExp(
  `@(?<=(?<!_|${BEFORE_NO_MENTION})(_{0,3})@)(${HANDLE})(?!${AFTER_NO_MENTION})`,
  "uy",
);

const handleOf = ([, emphasis = "", written = ""]: RegExpMatchArray): string =>
  emphasis && written.endsWith(emphasis) ? written.slice(0, -emphasis.length) : written;

/** The handles that a text may mention, in lower case. Some may turn out to stand in code. */
export function possibleHandlesIn(body: string): string[] {
  const found = [...body.matchAll(new RegExp(MENTION, "gu"))];
  return [...new Set(found.map((it) => handleOf(it).toLowerCase()))];
}

/** Links a mention to its profile. The handle's underscores never start an emphasis. */
export function mentions(markdown: Markdown): void {
  markdown.inline.ruler.before("emphasis", "mention", (state, isSilent) => {
    MENTION.lastIndex = state.pos;
    const match = state.src[state.pos] === "@" && MENTION.exec(state.src);
    const handle = match && handleOf(match);
    if (!handle || state.pos + handle.length >= state.posMax) return false;

    const isKnown = (state.env as unknown as Env).handles?.has(handle.toLowerCase()) ?? true;
    if (!isSilent) {
      const token = state.push(isKnown && state.linkLevel === 0 ? "mention" : "text", "", 0);
      token.content = `@${handle}`;
    }
    state.pos += 1 + handle.length;
    return true;
  });
  markdown.renderer.rules.mention = (tokens, index) => {
    const written = tokens[index]?.content ?? "";
    return `<a class="mention" href="/u/${written.slice(1)}">${written}</a>`;
  };
  // An image's description is plain text.
  markdown.core.ruler.after("inline", "mentions_in_images", ({ tokens }) => {
    const described = tokens.flatMap((it) => it.children ?? []).flatMap((it) => it.children ?? []);
    for (const token of described) if (token.type === "mention") token.type = "text";
  });
}
