import { z } from "zod";
import { parse } from "@/lib/platform/validation";

/** Parses one flag or argument, and names it as the user typed it if it is refused. */
export function parseFlag<T>(name: string, schema: z.ZodType<T>, value: unknown): T {
  return parse(z.object({ [name]: schema }), { [name]: value })[name] as T;
}

export const urlFlag = z
  .url({ protocol: /^https?$/, error: "must start with http:// or https://" })
  .transform((text) => new URL(text))
  .refine((url) => !url.username && !url.password, "must not hold a user name or a password");

/** `or` names a word that the caller takes too, for the error message. */
export function numberFlag(
  min: number,
  max: number,
  { whole = false, or = "" } = {},
): z.ZodType<number> {
  const problem = `must be ${or && `${or}, or `}a ${whole ? "whole " : ""}number from ${min} to ${max}`;
  return z
    .string()
    .regex(whole ? /^\d+$/ : /^\d*\.?\d+$/, problem)
    .transform(Number)
    .refine((number) => number >= min && number <= max, problem);
}
