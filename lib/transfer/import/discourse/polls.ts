import { optionsSchema } from "@/lib/content/polls/poll";
import { MAX_OPTION_CHARACTERS } from "@/lib/platform/limits";
import type { ItemRecord } from "@/lib/transfer/records/record";
import { cut } from "../names";
import type { Poll } from "./shapes";

type PollInput = Omit<NonNullable<ItemRecord["poll"]>, "closesAt"> & { closesAt?: string };

/** An admin's key also reads the results that only staff could see. */
export const hasResults = ({ results, options }: Poll): boolean =>
  results !== "staff_only" && options.every(({ votes }) => typeof votes === "number");

/** Gives undefined for a poll that cannot be one here, such as one with too many options. */
export function pollFrom(
  poll: Poll,
  postedAt: string,
  textOf: (html: string) => string,
): PollInput | undefined {
  const options = optionsSchema.safeParse(
    poll.options.map(({ html }, at) => cut(textOf(html), MAX_OPTION_CHARACTERS) || `${at + 1}`),
  ).data;
  const closes = Date.parse(poll.close ?? "");
  const isClosedEarly = poll.status === "closed" && !(closes < Date.now());
  return (
    options && {
      options,
      multiple: poll.type === "multiple" || poll.type === "ranked_choice",
      // Discourse does not say when a poll was closed by hand.
      closesAt: isClosedEarly ? postedAt : closes ? new Date(closes).toISOString() : undefined,
      ...(hasResults(poll) && {
        votes: poll.options.map(({ votes }) => votes ?? 0),
        voters: poll.voters ?? undefined,
      }),
    }
  );
}
