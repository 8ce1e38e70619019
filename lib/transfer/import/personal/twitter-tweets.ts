// One entry of tweets.js, with the fields that an import uses.
import { decodeHTMLStrict } from "entities";
import { z } from "zod";
import { refuseAt } from "@/lib/transfer/records/refuse-at";
import { importedTimeSchema } from "@/lib/transfer/records/times";
import type { ReadOptions } from "../format";
import { itemParser } from "../item-parser";
import { countFrom } from "../names";

export const SHORT_LINK = /https?:\/\/t\.co\/\w+/g;
/** As in "Wed Oct 19 20:07:25 +0000 2022". The oldest archives write "2012-10-19 20:07:25 +0000". */
const DATE = /^\w{3} \w{3} \d\d [\d:]{8} [+-]\d{4} \d{4}$/;

export const digits = z.string().regex(/^\d{1,30}$/, "must be a string of digits");
const text = z.string();

const parseFields = itemParser(({ optional, list }) => {
  const media = list(
    z.object({
      url: text,
      media_url_https: optional(text),
      expanded_url: optional(text),
      type: optional(text),
      ext_alt_text: optional(text),
    }),
  );
  const edits = optional(z.object({ editTweetIds: list(text) }));
  return z.object({
    id_str: digits,
    created_at: text,
    full_text: text.nullish(),
    text: optional(text),
    favorite_count: z.unknown().transform(countFrom).optional(),
    retweet_count: z.unknown().transform(countFrom).optional(),
    in_reply_to_status_id_str: optional(digits),
    in_reply_to_screen_name: optional(text.regex(/^\w{1,50}$/)),
    entities: optional(
      z.object({ urls: list(z.object({ url: text, expanded_url: optional(text) })), media }),
    ),
    extended_entities: optional(z.object({ media })),
    edit_info: optional(
      z.object({ initial: edits, edit: optional(z.object({ editControlInitial: edits })) }),
    ),
  });
});

export interface Tweet extends ReturnType<typeof parseFields> {
  at: string;
  time: number;
  /** The text that tweets.js holds. Of a long tweet, this is only the start. */
  shortText: string;
}

export function parseTweet(entry: unknown, at: string, options: ReadOptions): Tweet {
  const fields = parseFields(at, (entry as { tweet?: unknown } | null)?.tweet ?? entry, options);
  const date = fields.created_at;
  const time = DATE.test(date) ? Date.parse(date) : importedTimeSchema.safeParse(date).data;
  if (time === undefined || Number.isNaN(time))
    refuseAt(at, `created_at: ${JSON.stringify(date)} is not like Wed Oct 19 20:07:25 +0000 2022`);
  const escaped = fields.full_text ?? fields.text ?? refuseAt(at, "full_text: is required");
  return { ...fields, at, time, shortText: decodeHTMLStrict(escaped) };
}
