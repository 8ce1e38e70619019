// The fields that several kinds of record share.
import { z } from "zod";
import * as limits from "@/lib/platform/limits";
import { keyUpTo, storableText, textUpTo } from "@/lib/platform/validation";

/** The handle or slug that stands for a deleted account or forum. */
export const GONE = "~";
export const orGone = (schema: z.ZodType<string>): z.ZodType<string> =>
  z.string().superRefine((value, context) => {
    const message = value === GONE ? undefined : schema.safeParse(value).error?.issues[0]?.message;
    if (message) context.addIssue({ code: "custom", message });
  });

export const refSchema = keyUpTo(limits.MAX_REF_CHARACTERS).min(1, "must not be empty");
export const sourceSchema = keyUpTo(limits.MAX_REF_CHARACTERS);
export const source = sourceSchema.default("");
export const reasonSchema = textUpTo(limits.MAX_REASON_CHARACTERS);
export const countSchema = z.int32().min(0);

export const bodySchema = storableText.refine(
  (body) => Buffer.byteLength(body) <= limits.MAX_IMPORTED_POST_BYTES,
  "must be at most 1 MB",
);

/** The name of an earlier file record, or a path from the folder that the records are in. */
export const fileSchema = textUpTo(limits.MAX_URL_CHARACTERS);
