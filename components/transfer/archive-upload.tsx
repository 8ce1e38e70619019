"use client";

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import type { OwnImport } from "@/lib/transfer/import/uploads";
import { api } from "../platform/api/client";
import { FileButton } from "../platform/ui/file-button";
import { Problem } from "../platform/ui/form";
import { NOTICE } from "../platform/ui/notice";
import { useHydrated } from "../platform/ui/use-hydrated";
import { ImportSummary } from "./import-summary";
import { Progress } from "./progress";
import { sendArchive } from "./send-archive";

const POLL_MS = 700;
const queryKey = ["import"];

const isUnderWay = (it: OwnImport | null | undefined): boolean =>
  Boolean(it && it.state !== "done" && it.state !== "failed");

export function ArchiveUpload({
  first,
  handle,
}: {
  first: OwnImport | null;
  handle: string;
}): ReactNode {
  const t = useTranslations("data");
  const queries = useQueryClient();
  const [sent, setSent] = useState(0);
  const { data: latest } = useQuery({
    queryKey,
    queryFn: async () => (await api<{ import: OwnImport | null }>("GET", "/me/import")).import,
    initialData: first,
    staleTime: Infinity,
    refetchInterval: ({ state }) => isUnderWay(state.data) && POLL_MS,
  });
  const sending = useMutation({
    mutationFn: (file: File) => sendArchive<OwnImport>("/me/import", file, setSent),
    onMutate: () => setSent(0),
    onSuccess: (queued) => queries.setQueryData(queryKey, queued),
  });

  const isReady = useHydrated() && !sending.isPending && !isUnderWay(latest);
  return (
    <>
      <FileButton disabled={!isReady} onChoose={([file]) => file && sending.mutate(file)}>
        {t("choose")}
      </FileButton>
      <Problem error={sending.error} />
      {sending.isPending ? (
        <Progress
          label={t("sending", { name: sending.variables.name })}
          done={sent}
          total={sending.variables.size}
        />
      ) : (
        latest && <Outcome {...latest} handle={handle} />
      )}
    </>
  );
}

function Outcome({
  name,
  state,
  done,
  total,
  result,
  problem,
  handle,
}: OwnImport & { handle: string }): ReactNode {
  const t = useTranslations("data");
  if (result) return <ImportSummary {...{ name, result, handle }} />;
  if (state === "done" || state === "failed") {
    return (
      <div role="alert" className={`space-y-1 ${NOTICE}`}>
        <p>{t("failed", { name })}</p>
        <p lang="en">{problem}</p>
      </div>
    );
  }
  return <Progress label={t(`states.${state}`, { name, done })} done={done} total={total} />;
}
