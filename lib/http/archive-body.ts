import { Refusal } from "@/lib/platform/errors";
import { MAX_ARCHIVE_BYTES } from "@/lib/platform/limits";
import { fileUpTo } from "./body";

export const archiveBody = fileUpTo(
  () => MAX_ARCHIVE_BYTES,
  () =>
    new Refusal("too_large", `An archive may be at most ${MAX_ARCHIVE_BYTES / 2 ** 20} MB.`, {
      detail: "archive_too_large",
    }),
);
