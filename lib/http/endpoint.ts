import type { z } from "zod";
import { parse } from "@/lib/platform/validation";
import { admit, isForMembers, type Access, type Admitted } from "./access";
import { NO_BODY, type BodyFormat } from "./body";
import { download, type Download } from "./download";
import { errorResponse } from "./errors";
import { once } from "./idempotency";
import type { ThrottleName } from "./throttle";

/** What the API's description says of a route. */
export interface RouteDoc {
  summary: string;
  access: Access;
  /** Objects whose fields are the path's and the query's parameters. */
  inputs: z.ZodType[];
  body: BodyFormat<unknown> | undefined;
  status: number;
  answer: z.ZodType | undefined;
  download: string | undefined;
}

export type PathParams = Record<string, string | string[]>;

/** A plain function of a request, so that it behaves alike whether Next or the server calls it. */
type RouteHandler = (
  request: Request,
  context: { params: Promise<PathParams> },
) => Promise<Response>;

export type Endpoint = RouteHandler & { doc: RouteDoc };

type Call<Rule extends Access, Params, Body> = Admitted<Rule> & {
  params: Params;
  body: Body;
  request: Request;
  responseHeaders: Headers;
};

interface Spec<Rule extends Access, Params, Body, Answer> {
  summary: string;
  access: Rule;
  /** Parses the path's parameters and the query's. Without it, `params` is as they came. */
  params?: z.ZodType<Params>;
  body?: BodyFormat<Body>;
  /** Without an answer, the status is 204. */
  answer?: z.ZodType<Answer>;
  status?: 201 | 302;
  /** By default "reading" for a GET, and otherwise "writing". */
  throttle?: ThrottleName;
  /** The answer is text of this type, which is streamed as a file of the name that `handle` gives. */
  download?: string;
  /** The answer is never stored, so a repeat under its Idempotency-Key is refused. */
  isSecret?: boolean;
  handle(call: Call<Rule, Params, Body>): Promise<NoInfer<Answer>>;
}

const ADMISSION_MS = 50;

export function endpoint<Rule extends Access, Params, Body = undefined, Answer = void>(
  spec: Spec<Rule, Params, Body, Answer>,
): Endpoint {
  const { summary, access, answer, isSecret = false, status = answer ? 200 : 204 } = spec;

  async function respond(request: Request, pathParams: PathParams): Promise<Response> {
    const first = await admit(request, access, spec.throttle);
    const admittedAt = performance.now();
    const url = new URL(request.url);
    const input = { ...Object.fromEntries(url.searchParams), ...pathParams };
    const params = spec.params ? parse(spec.params, input) : (input as Params);
    const headers = new Headers({ "cache-control": "no-store" });
    const key = request.method === "POST" ? request.headers.get("idempotency-key") : null;

    const format = (spec.body ?? NO_BODY) as Pick<BodyFormat<Body>, "receive">;
    const result = await format.receive(request, async (body, fingerprint) => {
      // A body that is held back must not carry a write past a revocation.
      const isStale = performance.now() - admittedAt > ADMISSION_MS;
      const admitted = isStale ? await admit(request, access, "none") : first;
      const { viewer } = admitted;
      const work = (): Promise<unknown> =>
        spec.handle({ ...admitted, params, body, request, responseHeaders: headers });
      return key !== null && isForMembers(access) && viewer.id !== null
        ? once({ accountId: viewer.id, key, path: url.pathname, body: fingerprint, isSecret }, work)
        : work();
    });

    const init = { status, headers };
    if (spec.download) return download(result as Download, spec.download, headers);
    return answer ? Response.json(result, init) : new Response(null, init);
  }

  const inputs = spec.params ? [spec.params] : [];
  const doc: RouteDoc = {
    summary,
    access,
    inputs,
    body: spec.body,
    status,
    answer,
    download: spec.download,
  };
  const handler: RouteHandler = async (request, context) =>
    respond(request, await context.params).catch(errorResponse);
  return Object.assign(handler, { doc });
}
