import { idsByHandle } from "@/lib/accounts/find-account";
import { possibleHandlesIn } from "./mentions";
import type { Rendered } from "./render";
import { renderWithHandles } from "./render-task";

/** The handles that these texts may mention, and that accounts have. */
export async function findMentioned(bodies: string[]): Promise<Set<string>> {
  return new Set((await idsByHandle([...new Set(bodies.flatMap(possibleHandlesIn))])).keys());
}

/** Renders what an account has written, with links to the accounts that it mentions. */
export async function renderWithoutBlocking(body: string, sender: string): Promise<Rendered> {
  return renderWithHandles(body, await findMentioned([body]), sender);
}
