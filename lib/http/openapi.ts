import { z } from "zod";
import { sessionCookieName } from "@/lib/accounts/session-cookie";
import { ERROR_CODES } from "@/lib/platform/errors";
import { isForMembers, type Access } from "./access";
import { endpoint, type RouteDoc } from "./endpoint";
import { API_PREFIX, METHODS, type Routes } from "./router";

type Json = Record<string, unknown>;

const errorSchema = z
  .object({
    error: z.object({
      code: z.enum([...ERROR_CODES, "internal"]),
      message: z.string(),
      detail: z.string().optional(),
    }),
  })
  .meta({ id: "Error" });

const SIGNED_IN = [{ token: [] }, { session: [] }];
const AUDIENCES: Partial<Record<Access, string>> = {
  owner: "Not for an account that anyone can sign in to.",
  recent: "For a browser that has just signed in, by password, code or provider.",
  "forum-moderator": "For staff, and for a forum's own moderators within that forum.",
  moderator: "For moderators and admins only.",
  leaver: "For anyone who is signed in and not suspended.",
  admin: "For admins only.",
};
const IDEMPOTENCY_KEY = { name: "Idempotency-Key", in: "header", schema: { type: "string" } };
const CORRECTION = {
  name: "Idempotency-Correction",
  in: "header",
  schema: { type: "string", enum: ["allow"] },
};

/** Adds a route at `path` that describes all of them, itself included. */
export function withDescription(path: string, others: Routes): Routes {
  let description: Json | undefined;
  const GET = endpoint({
    summary: "This description",
    access: "public",
    answer: z.record(z.string(), z.unknown()),
    handle: () => Promise.resolve((description ??= describeApi(routes))),
  });
  const routes: Routes = { ...others, [path]: { GET } };
  return routes;
}

/** In OpenAPI 3.1, from the schemas that the routes run on. */
function describeApi(routes: Routes): Json {
  const schemas: Json = {};

  /** Moves the named schemas inside `schema` into the document's components. */
  function convert(schema: z.ZodType, io: "input" | "output"): z.core.JSONSchema.JSONSchema {
    const text = JSON.stringify(z.toJSONSchema(schema, { io, target: "draft-2020-12" }));
    const linked = text.replaceAll('"#/$defs/', '"#/components/schemas/');
    const { $defs, $schema: _, ...rest } = JSON.parse(linked) as z.core.JSONSchema.JSONSchema;
    Object.assign(schemas, $defs);
    return rest;
  }

  function parametersOf(path: string, input: z.ZodType): Json[] {
    const { properties = {}, required = [] } = convert(input, "input");
    return Object.entries(properties).map(([name, schema]) => ({
      name,
      in: path.includes(`{${name}}`) ? "path" : "query",
      required: required.includes(name),
      schema,
    }));
  }

  function responseOf(description: string, schema: z.ZodType | undefined): Json {
    const content = schema && { "application/json": { schema: convert(schema, "output") } };
    return { description, content };
  }

  function operationOf(path: string, method: string, doc: RouteDoc): Json {
    const { summary, access, body } = doc;
    const parameters = doc.inputs.flatMap((input) => parametersOf(path, input));
    if (method === "POST" && isForMembers(access)) parameters.push(IDEMPOTENCY_KEY);
    if (doc.takesCorrections) parameters.push(CORRECTION);
    const content = body && { [body.mediaType]: { schema: convert(body.schema, "input") } };
    return {
      summary,
      description: doc.gate?.description ?? AUDIENCES[access],
      security: isForMembers(access) ? SIGNED_IN : [{}, ...SIGNED_IN],
      parameters,
      requestBody: content && { required: !body.isOptional, content },
      responses: {
        [doc.status]: doc.download
          ? { description: "A file", content: { [doc.download]: {} } }
          : responseOf("Success", doc.answer),
        default: responseOf("An error", errorSchema),
      },
    };
  }

  const paths = Object.entries(routes).map(([path, module]) => {
    const operations = METHODS.flatMap((method) => {
      const doc = module[method]?.doc;
      return doc ? [[method.toLowerCase(), operationOf(path, method, doc)] as const] : [];
    });
    return [path, Object.fromEntries(operations)] as const;
  });

  return {
    openapi: "3.1.0",
    info: { title: "Dogear", version: "1" },
    servers: [{ url: API_PREFIX }],
    paths: Object.fromEntries(paths),
    components: {
      schemas,
      securitySchemes: {
        token: { type: "http", scheme: "bearer" },
        session: { type: "apiKey", in: "cookie", name: sessionCookieName() },
      },
    },
  };
}
