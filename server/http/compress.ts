// Compresses what Next sends. Its own compression has one level, which is too costly for a page that is made each time.
import type { IncomingMessage, ServerResponse } from "node:http";
import { constants } from "node:zlib";
import compression from "compression";

type Middleware = (request: IncomingMessage, response: ServerResponse, next: () => void) => void;

function compressWith(options: compression.CompressionOptions): (response: ServerResponse) => void {
  const middleware = compression(options) as Middleware;
  return (response) => {
    middleware(response.req, response, () => undefined);
    // Next flushes after each chunk, but no page here shows anything before its last one.
    Object.assign(response, { flush: undefined });
  };
}

const { BROTLI_PARAM_QUALITY, BROTLI_PARAM_LGWIN } = constants;

export const compressPage = compressWith({
  level: 3,
  brotli: { params: { [BROTLI_PARAM_QUALITY]: 2, [BROTLI_PARAM_LGWIN]: 17 } },
});

export const compressFile = compressWith({ brotli: { params: { [BROTLI_PARAM_QUALITY]: 5 } } });
