// Counts the changes that this process or a sibling has made, or that it has heard of. A response cached before a change is not reused.
import { processState } from "./runtime";
import { siblingsMark } from "./siblings";

const changes = processState("changes", () => ({ count: 0, mark: 0 }));
const siblings = siblingsMark("changes");

export function changesSoFar(): number {
  const [own, mark] = [changes(), siblings.read()];
  if (mark !== own.mark) Object.assign(own, { count: own.count + 1, mark });
  return own.count;
}

export function noteChange(): void {
  changes().count++;
  siblings.renew();
}
