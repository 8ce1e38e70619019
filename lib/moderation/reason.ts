import { z } from "zod";
import { MAX_REASON_CHARACTERS } from "@/lib/platform/limits";
import { filledTextUpTo, textUpTo } from "@/lib/platform/validation";

export const reasonSchema = filledTextUpTo(MAX_REASON_CHARACTERS);

export const optionalReasonSchema = z.strictObject({
  reason: textUpTo(MAX_REASON_CHARACTERS).optional().describe("Shown to whom it concerns."),
});
