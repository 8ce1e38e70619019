// Stops the Markdown parser as soon as a text has made too many tokens. A ragged table of a few kilobytes
// would otherwise make millions, and take seconds, before anything could look at the result.
import type { Markdown, Token } from "./parser";

/** A parse runs from start to end without a pause, so one count serves them all. */
let tokensLeft = Infinity;

class OverBudget extends Error {}

function spendToken(): void {
  if (--tokensLeft < 0) throw new OverBudget();
}

/** Counts the tokens of every rule and plugin. Use it last, since other plugins replace these classes too. */
export function tokenBudget(markdown: Markdown): void {
  markdown.block.State = class extends markdown.block.State {
    override push(type: string, tag: string, nesting: Token["nesting"]): Token {
      spendToken();
      const token = super.push(type, tag, nesting);
      // The parser would drop, without a word, whatever is nested deeper.
      if (this.level >= markdown.options.maxNesting) throw new OverBudget();
      return token;
    }
  };
  markdown.inline.State = class extends markdown.inline.State {
    override push(type: string, tag: string, nesting: Token["nesting"]): Token {
      spendToken();
      return super.push(type, tag, nesting);
    }
    override pushPending(): Token {
      spendToken();
      return super.pushPending();
    }
  };
  const CountedToken = class extends new markdown.core.State("", markdown, {}).Token {
    constructor(type: string, tag: string, nesting: Token["nesting"]) {
      spendToken();
      super(type, tag, nesting);
    }
  };
  markdown.core.State = class extends markdown.core.State {
    override Token = CountedToken;
  };
}

/** Gives undefined if `parse` would make more than `maxTokens`, or nest too deeply. */
export function withinBudget(maxTokens: number, parse: () => Token[]): Token[] | undefined {
  tokensLeft = maxTokens;
  try {
    return parse();
  } catch (error) {
    if (error instanceof OverBudget) return undefined;
    throw error;
  }
}
