import { Refusal } from "@/lib/platform/errors";
import { MAX_ARCHIVE_BYTES } from "@/lib/platform/limits";
import { refusalFrom, withParams } from "../platform/api/client";

/** Uploads with `XMLHttpRequest`, because `fetch` cannot report upload progress. */
export function sendArchive<Import>(
  path: string,
  file: File,
  onSent: (bytes: number) => void,
  params: Record<string, string | undefined> = {},
): Promise<Import> {
  return new Promise((resolve, reject) => {
    if (file.size > MAX_ARCHIVE_BYTES)
      throw new Refusal("too_large", "It is too large.", { detail: "archive_too_large" });
    const request = new XMLHttpRequest();
    request.open("PUT", withParams(`/api/v1${path}`, { name: file.name, ...params }));
    request.responseType = "json";
    request.upload.onprogress = ({ loaded }) => onSent(loaded);
    request.onloadend = () => {
      if (request.status === 200) resolve((request.response as { import: Import }).import);
      else reject(refusalFrom(request.response, request.getResponseHeader("retry-after")));
    };
    request.send(file);
  });
}
