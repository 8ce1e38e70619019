import { z } from "zod";
import { countCharacters, maxBytesFor } from "./characters";
import { messageOf, Refusal } from "./errors";
import { MAX_SLUG_CHARACTERS } from "./limits";

/** Parses outside input, or refuses it with a message that names the field. */
export function parse<T>(schema: z.ZodType<T>, input: unknown): T {
  const result = schema.safeParse(input);
  if (result.success) return result.data;

  // Parsed again because asking for the input slows down every parse, not just the failing ones.
  const [issue] = schema.safeParse(input, { reportInput: true }).error?.issues ?? [];
  const field = issue?.path.join(".");
  const isMissing = issue?.code === "invalid_type" && issue.input === undefined;
  const problem = isMissing ? "is required" : issue?.message;
  throw new Refusal("invalid_request", field ? `${field}: ${problem}` : `${problem}`);
}

export function parseJson(text: string, what: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Refusal("invalid_request", `${what} is not valid JSON: ${messageOf(error)}`);
  }
}

// With the `u` flag, the range matches only surrogates that lack their other half.
const UNSTORABLE = /[\0\uD800-\uDFFF]/u;

/** A string that Postgres will store unchanged. */
export const storableText = z
  .string()
  .refine((value) => !UNSTORABLE.test(value), "must not contain a NUL byte or a lone surrogate");

/** Storable text of at most `max` characters, as a person counts them. */
export function textUpTo(max: number): z.ZodString {
  const maxBytes = maxBytesFor(max);
  return storableText
    .refine(
      (text) => text.length <= max || countCharacters(text, max) <= max,
      `must be at most ${max} characters`,
    )
    .refine((text) => Buffer.byteLength(text) <= maxBytes, `must be at most ${maxBytes} bytes`)
    .meta({ maxLength: max });
}

/** For a name that only programs read, which must fit in an index. It counts code points. */
export function keyUpTo(max: number): z.ZodString {
  const fits = (key: string): boolean => key.length <= 2 * max && [...key].length <= max;
  return storableText.refine(fits, `must be at most ${max} characters`).meta({ maxLength: max });
}

export function filledTextUpTo(max: number): z.ZodString {
  return textUpTo(max).refine((value) => value.trim() !== "", "must not be empty");
}

export function visibleLineUpTo(max: number): z.ZodString {
  return filledTextUpTo(max)
    .refine(
      (line) => !/[\p{Cc}\u202a-\u202e]/u.test(line),
      "must be one line, with no control character",
    )
    .refine((line) => /[^\s\p{Default_Ignorable_Code_Point}]/u.test(line), "must be visible");
}

/** The body of a PATCH: any of the object's fields, and at least one. */
export function someOf<Shape extends z.ZodRawShape>(
  object: z.ZodObject<Shape, z.core.$strict>,
): z.ZodObject<{ -readonly [Name in keyof Shape]: z.ZodOptional<Shape[Name]> }, z.core.$strict> {
  const problem = `Give at least one of: ${Object.keys(object.shape).join(", ")}.`;
  return object.partial().refine((fields) => Object.keys(fields).length > 0, problem);
}

export const httpUrl = z.url({ protocol: /^https?$/, error: "must be an http(s) URL" });

const LAST_TIME = Date.parse("9999-12-31T23:59:59.999Z");

export const timeSchema = z.iso
  .datetime({ offset: true, error: "must be an ISO 8601 time with a zone: 2024-05-01T08:00:00Z" })
  .transform((value) => new Date(value))
  .refine((time) => time.getTime() <= LAST_TIME, "must be before the year 10000");

/** The name of a forum or a group in a URL. */
export const slugSchema = z
  .string()
  .regex(
    new RegExp(`^[A-Za-z0-9][\\w.-]{0,${MAX_SLUG_CHARACTERS - 1}}$`),
    `must be 1 to ${MAX_SLUG_CHARACTERS} of A-Z, a-z, 0-9, "-", "_" and ".", starting with a letter or digit`,
  )
  .toLowerCase();
