// What may be meant by the "@", "#" or ":" that is being typed.
import { useQuery } from "@tanstack/react-query";
import type { Account } from "@/lib/accounts/account";
import { BEFORE_NO_MENTION, HANDLE } from "@/lib/content/markdown/handles";
import type { TagView } from "@/lib/discovery/tags/find-tags";
import { api } from "../../platform/api/client";
import { grouped } from "../../platform/ui/formats";
import { findEmoji, useEmoji } from "./emoji";
import { isInCode } from "./formatting";

const MAX_COMPLETIONS = 6;

/** An emoji needs two characters after its colon, so that ":D" stays a smiley. Right after a word, it needs both colons. */
const BEGINNINGS = {
  accounts: new RegExp(`(?<!_|${BEFORE_NO_MENTION})@(${HANDLE})$`, "u"),
  tags: /(?<![\w&/#])[#＃]([\p{L}\p{M}\p{N}_]{1,50})$/u,
  emoji: /(?<![\w:/])(?:(?<!\p{L})|(?=.*:$)):([\p{L}\d_+-]{2,30}:?)$/u,
};

export interface Beginning {
  kind: keyof typeof BEGINNINGS;
  /** What follows the sign. */
  typed: string;
}

export interface Completion {
  /** It replaces the sign and what follows it. */
  text: string;
  note: string;
}

export function beginningAtEnd(before: string): Beginning | undefined {
  if (isInCode(before)) return undefined;
  for (const [kind, pattern] of Object.entries(BEGINNINGS)) {
    const typed = pattern.exec(before.slice(-60))?.[1];
    if (typed) return { kind: kind as Beginning["kind"], typed };
  }
  return undefined;
}

/** Whether Enter takes the first completion. After a smiley, or a tag that is typed in full, it means a new line. */
export function isFirstMeant({ kind, typed }: Beginning, completions: Completion[]): boolean {
  if (kind === "tags") return !completions.some(({ text }) => text === `#${typed.toLowerCase()}`);
  if (kind === "accounts") return true;
  return /^[a-z]/.test(typed) && completions[0]?.note.startsWith(`:${typed}`) === true;
}

async function fetchCompletions(
  { kind, typed }: Beginning,
  signal: AbortSignal,
): Promise<Completion[]> {
  const options = { params: { prefix: typed }, signal };
  if (kind === "tags") {
    const { tags } = await api<{ tags: TagView[] }>("GET", "/tags", options);
    return tags.map(({ tag, posts }) => ({ text: `#${tag}`, note: grouped(posts) }));
  }
  const { accounts } = await api<{ accounts: Account[] }>("GET", "/users", options);
  return accounts.map(({ handle, name }) => ({ text: `@${handle}`, note: name }));
}

export function useCompletions(beginning: Beginning | undefined): Completion[] {
  const isEmoji = beginning?.kind === "emoji";
  const { data: emoji = [] } = useEmoji(isEmoji);
  const { data: fetched = [] } = useQuery({
    queryKey: ["completions", beginning],
    queryFn: ({ signal }) => (beginning ? fetchCompletions(beginning, signal) : []),
    enabled: beginning !== undefined && !isEmoji,
  });
  const all = isEmoji
    ? findEmoji(emoji, beginning.typed).map(({ unicode, code }) => ({
        text: unicode,
        note: `:${code}:`,
      }))
    : fetched;
  return all.slice(0, MAX_COMPLETIONS);
}
