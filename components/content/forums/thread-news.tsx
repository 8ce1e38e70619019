// What a thread's page shows for a change that came after it was rendered.
import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useEffect, type ReactNode } from "react";
import type { Id } from "@/lib/platform/ids/id";
import { toast } from "../../platform/ui/toasts";
import { fetchPost } from "../posts/requests";
import { AnswerCard } from "./answer-card";

export function LateAnswer({ id }: { id: Id }): ReactNode {
  const { data } = useQuery({ queryKey: ["answer", id], queryFn: () => fetchPost(id), gcTime: 0 });
  return data && <AnswerCard post={data} />;
}

export function MergedNote({ id }: { id: Id }): ReactNode {
  const t = useTranslations("forums");
  useEffect(() => {
    const link = (text: ReactNode): ReactNode => (
      <a href={`/p/${id}`} className="text-accent underline">
        {text}
      </a>
    );
    toast(t.rich("merged", { link }), { isKept: true });
  }, [id, t]);
  return null;
}
