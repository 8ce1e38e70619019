import type { z } from "zod";
import { Refusal } from "@/lib/platform/errors";
import { MAX_JSON_BYTES } from "@/lib/platform/limits";
import { parse, parseJson } from "@/lib/platform/validation";

/** What a route takes as its body. */
export interface BodyFormat<Body> {
  mediaType: string;
  maxBytes: number;
  /** For the API's description. */
  schema: z.ZodType;
  parse(text: string): Body;
}

export function json<Body>(schema: z.ZodType<Body>): BodyFormat<Body> {
  return {
    mediaType: "application/json",
    maxBytes: MAX_JSON_BYTES,
    schema,
    parse: (text) => parse(schema, parseJson(text, "The request body")),
  };
}

/** Reads no further than the limit, whatever length the request claims. */
export async function readBody(request: Request, maxBytes: number): Promise<string> {
  const tooLarge = (): Refusal =>
    new Refusal("too_large", `The request body is over ${maxBytes / 2 ** 20} MB.`);
  if (Number(request.headers.get("content-length")) > maxBytes) throw tooLarge();

  const parts: Uint8Array[] = [];
  let size = 0;
  const reader = request.body?.getReader();
  while (reader) {
    const { value } = await reader.read().catch(refuse("The request body was cut off."));
    if (!value) break;
    size += value.length;
    if (size > maxBytes) throw tooLarge();
    parts.push(value);
  }

  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(parts));
  } catch {
    return refuse("The request body is not valid UTF-8.")();
  }
}

function refuse(message: string): () => never {
  return () => {
    throw new Refusal("invalid_request", message);
  };
}
