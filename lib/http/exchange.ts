// What a route is given and gives. A `Request` and a `Response` each cost as much to build as a page
// does to read, so the server does without them where it can.

/** A `Request` is one. */
export interface Incoming extends Pick<Request, "method" | "url" | "headers"> {
  body: AsyncIterable<Uint8Array> | null;
}

export type Reply = Response | { status: number; headers: Headers; text: string | null };

export type Handler = (request: Incoming) => Promise<Reply>;

export function toResponse(reply: Reply): Response {
  return reply instanceof Response ? reply : new Response(reply.text, reply);
}

export const isRead = ({ method }: { method?: string }): boolean =>
  method === "GET" || method === "HEAD";
