// Compares two OpenAPI descriptions. What a program sends must still be taken, and what it reads must
// still be given.
import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";

type Schema = z.core.JSONSchema.JSONSchema;
type Content = Record<string, { schema?: Schema }>;

interface Operation {
  security: object[];
  parameters: { name: string; in: string; required?: boolean; schema: Schema }[];
  requestBody?: { required: boolean; content: Content };
  responses: Record<string, { content?: Content }>;
}

export interface Description {
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
}

const UPPER_BOUNDS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems"] as const;
const LOWER_BOUNDS = ["minimum", "exclusiveMinimum", "minLength", "minItems"] as const;

export function findBreakingChanges(before: Description, after: Description): string[] {
  const resolve = ({ components }: Description, schema: unknown): Schema => {
    const { $ref, ...rest } = Object(schema) as Schema;
    return $ref ? { ...components.schemas[$ref.split("/").at(-1) ?? ""], ...rest } : rest;
  };
  const choicesOf = (doc: Description, schema: unknown): Schema[] => {
    const own = resolve(doc, schema);
    if (Array.isArray(own.type)) return own.type.map((type) => ({ ...own, type }));
    return (own.anyOf ?? own.oneOf)?.flatMap((it) => choicesOf(doc, it)) ?? [own];
  };

  /** `within` holds the named schemas that are being compared already, since some contain themselves. */
  function compare(
    old: unknown,
    now: unknown,
    at: string,
    isInput: boolean,
    within: unknown[],
  ): string[] {
    const { $ref } = Object(old) as Schema;
    if ($ref && within.includes($ref)) return [];
    const [olds, nows] = [choicesOf(before, old), choicesOf(after, now)];
    const pair = (a: Schema, b: Schema): string[] =>
      compareOne(a, b, at, isInput, [...within, $ref]);
    const nearest = (tries: string[][]): string[] =>
      tries.sort((a, b) => a.length - b.length)[0] ?? [];
    return isInput
      ? olds.flatMap((a) => nearest(nows.map((b) => pair(a, b))))
      : nows.flatMap((b) => nearest(olds.map((a) => pair(a, b))));
  }

  function compareOne(
    old: Schema,
    now: Schema,
    at: string,
    isInput: boolean,
    within: unknown[],
  ): string[] {
    const problems = isInput ? narrowingsOf(old, now) : [];
    if (old.type !== now.type && (isInput ? now.type : old.type)) problems.push("has another type");
    if (old.const !== undefined && now.const !== undefined && old.const !== now.const)
      problems.push("has another value");
    const [wanted, given] = isInput ? [now, old] : [old, now];
    for (const name of wanted.required ?? []) {
      if (!given.required?.includes(name))
        problems.push(isInput ? `needs ${name}` : `may lack ${name}`);
    }
    return [
      ...problems.map((problem) => `${at} ${problem}`),
      ...Object.entries(old.properties ?? {}).flatMap(([name, schema]) =>
        now.properties?.[name]
          ? compare(schema, now.properties[name], `${at}.${name}`, isInput, within)
          : `${at}.${name} is gone`,
      ),
      ...(old.items ? compare(old.items, now.items, `${at}[]`, isInput, within) : []),
    ];
  }

  function compareContent(
    old: Content = {},
    now: Content = {},
    at: string,
    isInput: boolean,
  ): string[] {
    return Object.entries(old).flatMap(([type, { schema }]) =>
      now[type] ? compare(schema, now[type].schema, at, isInput, []) : `${at} is no longer ${type}`,
    );
  }

  function compareOperation(old: Operation, now: Operation, at: string): string[] {
    const hasNewBody = now.requestBody?.required && !old.requestBody?.required;
    return [
      ...(now.security.length < old.security.length ? [`${at} lets fewer in`] : []),
      ...(hasNewBody ? [`${at} needs a body`] : []),
      ...compare(parametersOf(old), parametersOf(now), `${at} parameters`, true, []),
      ...compareContent(old.requestBody?.content, now.requestBody?.content, `${at} body`, true),
      ...Object.entries(old.responses).flatMap(([status, { content }]) =>
        now.responses[status]
          ? compareContent(content, now.responses[status].content, `${at} answer`, false)
          : `${at} no longer answers ${status}`,
      ),
    ];
  }

  return Object.entries(before.paths).flatMap(([path, operations]) =>
    Object.entries(operations).flatMap(([method, old]) => {
      const [now, at] = [after.paths[path]?.[method], `${method.toUpperCase()} ${path}`];
      return now ? compareOperation(old, now, at) : `${at} is gone`;
    }),
  );
}

function parametersOf({ parameters }: Operation): Schema {
  return {
    properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
    required: parameters.filter(({ required }) => required).map(({ name }) => name),
  };
}

function narrowingsOf(old: Schema, now: Schema): string[] {
  const isNarrower = [
    ...UPPER_BOUNDS.map((it) => Number(now[it] ?? Infinity) < Number(old[it] ?? Infinity)),
    ...LOWER_BOUNDS.map((it) => Number(now[it] ?? -Infinity) > Number(old[it] ?? -Infinity)),
    now.enum && !old.enum?.every((value) => now.enum?.includes(value)),
    now.pattern && now.pattern !== old.pattern,
    now.additionalProperties === false && old.additionalProperties !== false,
  ];
  return [
    ...(isNarrower.some(Boolean) ? ["takes less"] : []),
    ...(old.default === undefined || isDeepStrictEqual(old.default, now.default)
      ? []
      : ["has another default"]),
  ];
}
