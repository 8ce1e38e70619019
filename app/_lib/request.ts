import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import type { z } from "zod";
import { withParams } from "@/components/api/client";
import { authenticate } from "@/lib/accounts/authenticate";
import { ANONYMOUS, type Member, type Viewer } from "@/lib/accounts/viewer";
import { isRefusal } from "@/lib/platform/errors";

export interface RouteProps<Param extends string = never> {
  params: Promise<Record<Param, string>>;
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

export type Query = Record<string, string | undefined>;

export const currentViewer = cache(async (): Promise<Viewer> => {
  return authenticate(await headers()).catch((error: unknown) => {
    if (isRefusal(error)) return ANONYMOUS;
    throw error;
  });
});

/** For a page at `path` that only members have. */
export async function memberOrSignIn(path: string): Promise<Member> {
  const viewer = await currentViewer();
  return viewer.id === null ? redirect(withParams("/sign-in", { next: path })) : viewer;
}

/** The last of a repeated parameter counts, as in the API. An empty one is a blank form field. */
export async function queryOf({ searchParams }: Pick<RouteProps, "searchParams">): Promise<Query> {
  const last = Object.entries(await searchParams).map(([name, value]) => {
    return [name, [value].flat().at(-1)] as const;
  });
  return Object.fromEntries(last.filter(([, value]) => value));
}

/** Loads what a path names. A malformed name and a missing thing both give the not-found page. */
export async function loadOr404<Name, Loaded>(
  schema: z.ZodType<Name>,
  raw: unknown,
  load: (name: Name) => Promise<Loaded>,
): Promise<Loaded> {
  const name = schema.safeParse(raw);
  if (!name.success) notFound();
  return load(name.data).catch((error: unknown) => {
    if (isRefusal(error) && error.code === "not_found") notFound();
    throw error;
  });
}
