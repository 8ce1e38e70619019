import { folded } from "@/lib/content/markdown/folded";
import type { Draft } from "./drafts";

/** What the composer sends, in the shape that the API takes. */
export interface Writing {
  title?: string;
  body: string;
  media: { id: string; alt: string }[];
  poll?: { options: string[]; multiple: boolean; closesAt?: string } | null;
  publishAt?: string;
  draft?: true;
}

/** Takes the value of a `datetime-local` field. */
export const isoOf = (local: string | undefined): string | undefined =>
  local ? new Date(local).toISOString() : undefined;

export const localOf = (time: Date): string =>
  new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

export function writingOf({ body, warning, media = [], poll }: Draft): Writing {
  return {
    body: warning === undefined ? body : folded("warning", warning, body),
    media: media.map(({ id, alt }) => ({ id, alt })),
    poll: poll && {
      options: poll.options.filter((option) => option.trim() !== ""),
      multiple: poll.multiple,
      closesAt: isoOf(poll.closesAt),
    },
  };
}
