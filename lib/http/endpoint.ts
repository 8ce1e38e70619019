import type { z } from "zod";
import {
  correctEarlier,
  once,
  readIdempotentRequest,
  type Earlier,
  type IdempotentRequest,
} from "@/lib/accounts/idempotency";
import { isRefusal } from "@/lib/platform/errors";
import { paced } from "@/lib/platform/process/pacing";
import { parse } from "@/lib/platform/validation";
import { admit, isForMembers, type Access, type Admitted, type Gate } from "./access";
import { NO_BODY, type BodyFormat } from "./body";
import { download, type Download } from "./download";
import { errorResponse } from "./errors";
import { toResponse, type Incoming, type Reply } from "./exchange";
import type { ThrottleName } from "./throttle";

/** What the API's description says of a route. */
export interface RouteDoc {
  summary: string;
  access: Access;
  gate: Gate | undefined;
  /** Objects whose fields are the path's and the query's parameters. */
  inputs: z.ZodType[];
  body: BodyFormat<unknown> | undefined;
  status: number;
  answer: z.ZodType | undefined;
  download: string | undefined;
  takesCorrections: boolean;
}

export type PathParams = Record<string, string | string[]>;

/** A Next route handler. The server calls `reply` itself, since Next's router costs far more. */
export interface Endpoint {
  (request: Request, context: { params: Promise<PathParams> }): Promise<Response>;
  reply(request: Incoming, params: PathParams): Promise<Reply>;
  doc: RouteDoc;
}

type Call<Rule extends Access, Params, Body, Prepared> = Admitted<Rule> & {
  params: Params;
  body: Body;
  prepared: Prepared;
  request: Incoming;
  responseHeaders: Headers;
  /** If the request has an Idempotency-Key. */
  idempotency: IdempotentRequest | undefined;
};

interface Spec<Rule extends Access, Params, Body, Answer, Prepared> {
  summary: string;
  access: Rule;
  gate?: Gate;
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
  /** `handle` sees to the Idempotency-Key itself, and so is not run in a transaction of its own. */
  keepsOwnAnswer?: boolean;
  /**
   * Slow work on the body that writes nothing. Under an Idempotency-Key `handle` runs in a transaction,
   * and this runs before it, so that it holds no connection.
   */
  prepare?(viewer: Admitted<Rule>["viewer"], body: Body): Promise<Prepared>;
  handle(call: Call<Rule, Params, Body, Prepared>): Promise<NoInfer<Answer>>;
  /**
   * Runs instead of `handle` if the request asks to correct an earlier one with the same Idempotency-Key.
   * If it gives undefined, it has undone the earlier request, and `handle` runs after all.
   */
  correct?(
    call: Call<Rule, Params, Body, Prepared>,
    earlier: Earlier,
  ): Promise<NoInfer<Answer> | undefined>;
}

const ADMISSION_MS = 50;

const outlineOf = (url: URL, body: unknown): string =>
  JSON.stringify([url.pathname, { ...(body as object), body: undefined, media: undefined }]);

export function endpoint<
  Rule extends Access,
  Params,
  Body = undefined,
  Answer = void,
  Prepared = undefined,
>(spec: Spec<Rule, Params, Body, Answer, Prepared>): Endpoint {
  const { summary, access, answer, isSecret = false, status = answer ? 200 : 204 } = spec;

  async function respond(request: Incoming, pathParams: PathParams): Promise<Reply> {
    const first = await admit(request, spec, spec.throttle);
    const admittedAt = performance.now();
    const url = new URL(request.url);
    const input = { ...Object.fromEntries(url.searchParams), ...pathParams };
    const params = spec.params ? parse(spec.params, input) : (input as Params);
    const headers = new Headers({ "cache-control": "no-store" });
    const key = request.method === "POST" ? request.headers.get("idempotency-key") : null;

    const format = (spec.body ?? NO_BODY) as Pick<BodyFormat<Body>, "receive">;
    const result = await format.receive(request, async (body, fingerprint) => {
      const prepared = (await spec.prepare?.(first.viewer, body)) as Prepared;
      // A body that is held back must not carry a write past a revocation.
      const isStale = performance.now() - admittedAt > ADMISSION_MS;
      const admitted = isStale ? await admit(request, spec, "none") : first;
      const { viewer } = admitted;
      const idempotency =
        key !== null && isForMembers(access) && viewer.id !== null
          ? readIdempotentRequest(
              viewer.id,
              key,
              `${url.pathname}\n${fingerprint}`,
              spec.correct && outlineOf(url, body),
            )
          : undefined;
      const call = {
        params,
        body,
        prepared,
        request,
        responseHeaders: headers,
        idempotency,
        ...admitted,
      };
      const work = (): Promise<unknown> => spec.handle(call);
      const run = (): Promise<unknown> =>
        idempotency && !spec.keepsOwnAnswer ? once(idempotency, work, { isSecret }) : work();

      const { correct } = spec;
      if (!idempotency || !correct || request.headers.get("idempotency-correction") !== "allow")
        return run();
      return run().catch(async (error: unknown) => {
        if (!isRefusal(error) || error.detail !== "key_used") throw error;
        return (await correctEarlier(idempotency, (earlier) => correct(call, earlier))) ?? run();
      });
    });

    if (spec.download) return download(result as Download, spec.download, headers);
    if (answer) headers.set("content-type", "application/json");
    return { status, headers, text: answer ? await paced(() => JSON.stringify(result)) : null };
  }

  const inputs = spec.params ? [spec.params] : [];
  const doc: RouteDoc = {
    summary,
    access,
    gate: spec.gate,
    inputs,
    body: spec.body,
    status,
    answer,
    download: spec.download,
    takesCorrections: spec.correct !== undefined,
  };
  const reply: Endpoint["reply"] = (request, params) =>
    respond(request, params).catch(errorResponse);
  const forNext = async (...[request, context]: Parameters<Endpoint>): Promise<Response> =>
    toResponse(await reply(request, await context.params));
  return Object.assign(forNext, { reply, doc });
}
