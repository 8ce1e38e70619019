import { Refusal } from "@/lib/platform/errors";
import { MAX_FILE_BYTES, MAX_IMAGE_BYTES } from "@/lib/platform/limits";
import { api, type Params } from "../../platform/api/client";

/** Uploads a file. Its size is checked here too, because a browser sends it all before it reads a refusal. */
export async function sendFile<Answer>(
  method: "POST" | "PUT",
  path: string,
  file: File,
  params?: Params,
): Promise<Answer> {
  if (file.size > (file.type.startsWith("image/") ? MAX_IMAGE_BYTES : MAX_FILE_BYTES)) {
    throw new Refusal("too_large", "The file is too large.", { detail: "file_too_large" });
  }
  return api<Answer>(method, path, { body: file, params });
}
