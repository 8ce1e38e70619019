import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { isPublished } from "@/lib/access/status";
import type { PostWithBody } from "@/lib/content/posts/view";
import type { Id } from "@/lib/platform/ids/id";
import { toast } from "../../platform/ui/toasts";
import { fetchPost } from "./requests";

/** Poll only long enough for the classifier's verdict. The page does not wait for a moderator. */
const POLLS = 20;
const POLL_MS = 1500;

/** Shows a post that was just sent or, if it is not published or there is no `show`, says where to find it. */
export function afterSending(post: PostWithBody, show: ((id: Id) => void) | undefined): void {
  if (isPublished(post) && show) show(post.id);
  else toast(<Whereabouts key={post.id} sent={post} />, { isKept: !isPublished(post) });
}

function Whereabouts({ sent }: { sent: PostWithBody }): ReactNode {
  const t = useTranslations("standing");
  const { data: post } = useQuery({
    queryKey: ["sent", sent.id],
    queryFn: () => fetchPost(sent.id),
    initialData: sent,
    refetchInterval: ({ state }) =>
      state.data?.status === "in_review" &&
      state.dataUpdateCount + state.errorUpdateCount < POLLS &&
      POLL_MS,
  });
  return (
    <>
      {t(post.status)}{" "}
      <a href={`/p/${post.id}`} className="font-medium text-accent underline">
        {t("see")}
      </a>
    </>
  );
}
