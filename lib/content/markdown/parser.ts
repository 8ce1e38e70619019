// What Dogear's plugins for markdown-it share.
import type MarkdownIt from "markdown-it";

export type Markdown = InstanceType<typeof MarkdownIt>;
export type Token = ReturnType<Markdown["parse"]>[number];
type State = InstanceType<Markdown["core"]["State"]>;

/** What the plugins are told about a text, and what they gather from it. */
export interface Env {
  tags: Set<string>;
  /** The handles that accounts have, in lower case. Without it, every mention is a link. */
  handles?: Set<string>;
}

export function tokenOf(state: State, type: string, fields: Partial<Token>): Token {
  return Object.assign(new state.Token(type, fields.tag ?? "", fields.nesting ?? 0), fields);
}

/** Replaces each run of plain text that is outside a link, unless `split` gives undefined. */
export function splitTexts(state: State, split: (text: string) => Token[] | undefined): void {
  for (const block of state.tokens) {
    let isInLink = false;
    block.children &&= block.children.flatMap((token) => {
      if (token.tag === "a") isInLink = token.type === "link_open";
      return (token.type === "text" && !isInLink && split(token.content)) || token;
    });
  }
}
