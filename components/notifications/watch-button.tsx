"use client";

import { skipToken, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { api } from "@/components/api/client";
import { Button } from "@/components/ui/button";
import { Problem } from "@/components/ui/form";
import type { Id } from "@/lib/ids/id";

export function WatchButton({
  thread,
  isWatching: first,
}: {
  thread: Id;
  isWatching: boolean;
}): ReactNode {
  const t = useTranslations("forums");
  // Not in state, since the button leaves the page with the top of the thread.
  const client = useQueryClient();
  const queryKey = ["watching", thread];
  const { data: isWatching = first } = useQuery<boolean>({
    queryKey,
    queryFn: skipToken,
    gcTime: Infinity,
  });
  const toggle = useMutation({
    mutationFn: (wanted: boolean) => api(wanted ? "PUT" : "DELETE", `/threads/${thread}/watch`),
    onSuccess: (_, wanted) => client.setQueryData(queryKey, wanted),
  });
  return (
    <div className="space-y-2 pb-4">
      <Button look="outline" onClick={() => toggle.mutate(!isWatching)}>
        {t(isWatching ? "unwatch" : "watch")}
      </Button>
      <Problem error={toggle.error} />
    </div>
  );
}
