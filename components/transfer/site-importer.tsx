"use client";

import { useQuery, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { SiteImport } from "@/lib/transfer/import/by-admin/site-import";
import { api } from "../platform/api/client";
import { ImportSources } from "./import-sources";
import { isUnderWay, SiteImportStatus } from "./site-import-status";

const POLL_MS = 700;
const queryKey = ["site-import"];

export function SiteImporter({ first }: { first: SiteImport | null }): ReactNode {
  const queries = useQueryClient();
  const { data: latest } = useQuery({
    queryKey,
    queryFn: async () => (await api<{ import: SiteImport | null }>("GET", "/site/import")).import,
    initialData: first,
    staleTime: Infinity,
    refetchInterval: ({ state }) => isUnderWay(state.data) && POLL_MS,
  });
  async function show(next: SiteImport | null): Promise<void> {
    await queries.cancelQueries({ queryKey });
    queries.setQueryData(queryKey, next);
  }
  return (
    <>
      {latest && <SiteImportStatus latest={latest} onChange={show} />}
      {!isUnderWay(latest) && latest?.state !== "previewed" && <ImportSources onQueued={show} />}
    </>
  );
}
