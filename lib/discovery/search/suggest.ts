// The accounts, forums and tags that a search may mean.
import { z } from "zod";
import { accountSchema } from "@/lib/accounts/account";
import { hiddenFrom } from "@/lib/accounts/relations/mutes-and-blocks";
import { findAccountsLike } from "@/lib/accounts/suggest-accounts";
import type { Viewer } from "@/lib/accounts/viewer";
import { findAllForums } from "@/lib/content/forums/forum";
import { findTags, tagViewSchema } from "@/lib/discovery/tags/find-tags";
import { site } from "@/lib/site/site";
import { wordsOf, type Word } from "./words";

const OF_EACH_KIND = 4;

export const suggestionsSchema = z.object({
  accounts: z.array(accountSchema),
  forums: z.array(z.object({ slug: z.string(), name: z.string() })),
  tags: z.array(tagViewSchema),
});
export type Suggestions = z.output<typeof suggestionsSchema>;

/** A text that starts with "@" asks only for accounts, and one that starts with "#" only for tags. */
export async function suggest(viewer: Viewer, typed: string): Promise<Suggestions> {
  const [, sign, text = ""] = /^([@#])?(.*)$/s.exec(typed.normalize("NFKC").trim()) ?? [];
  const words = [...wordsOf(text)];
  if (words.length === 0) return { accounts: [], forums: [], tags: [] };
  const hidden = [...(await hiddenFrom(viewer))];
  return {
    accounts:
      sign === "#" ? [] : await findAccountsLike(text, { except: hidden, limit: OF_EACH_KIND }),
    forums: sign ? [] : await findForumsLike(viewer, words),
    tags: sign === "@" ? [] : await findTags(text, OF_EACH_KIND),
  };
}

async function findForumsLike(viewer: Viewer, typed: Word[]): Promise<Suggestions["forums"]> {
  if (!(await site.read()).forum) return [];
  const hasAll = (words: Word[]): boolean =>
    typed.every((it) =>
      words.some(
        ({ lexeme, spelling }) => lexeme.startsWith(it.lexeme) || spelling.startsWith(it.spelling),
      ),
    );
  const all = await findAllForums(viewer);
  const found = all.filter(({ slug, name }) => hasAll([...wordsOf(`${name} ${slug}`)]));
  return found.slice(0, OF_EACH_KIND).map(({ slug, name }) => ({ slug, name }));
}
