import { useTranslations } from "next-intl";
import type { CSSProperties, ReactNode } from "react";
import { isPublished } from "@/lib/access/status";
import type { PollView } from "@/lib/content/polls/poll";
import type { BarePostView } from "@/lib/content/posts/view";
import { SignInLink } from "../../accounts/sign-in-link";
import { Ago } from "../../platform/ui/ago";
import { toastError } from "../../platform/ui/toasts";
import { useSite } from "../../site/providers";
import { useChoices, vote } from "../reactions/reactions";

/** It has the same size before and after a vote. */
export function Poll({ post, poll }: { post: BarePostView; poll: PollView }): ReactNode {
  const t = useTranslations("polls");
  const isVisitor = useSite().viewer.id === null;
  const { multiple, closesAt, isClosed } = poll;
  const own = useChoices(post.id)?.vote ?? poll.own;
  const voters = poll.voters + Math.sign(own.length) - Math.sign(poll.own.length);

  return (
    <div role="group" aria-label={t("poll")} data-multiple={multiple} className="poll">
      {poll.options.map(({ text, votes }, at) => {
        const isOn = own.includes(at);
        const count = votes + +isOn - +poll.own.includes(at);
        const share = `${Math.round((100 * count) / (voters || 1))}%`;
        return (
          <button
            key={at}
            aria-pressed={isOn}
            disabled={isVisitor || isClosed || !isPublished(post)}
            style={{ "--share": share } as CSSProperties}
            onClick={() =>
              void vote(
                post.id,
                isOn ? own.filter((it) => it !== at) : multiple ? [...own, at] : [at],
              ).catch(toastError)
            }
          >
            <bdi>{text}</bdi>
            <small>{count}</small>
            <span>{share}</span>
          </button>
        );
      })}
      <p>
        {t("voters", { count: voters })} ·{" "}
        {isClosed ? (
          t("closed")
        ) : isVisitor ? (
          <SignInLink>{t("signIn")}</SignInLink>
        ) : (
          t(multiple ? "chooseAny" : "chooseOne")
        )}
        {closesAt && !isClosed && (
          <>
            {" "}
            · {t("closes")} <Ago value={closesAt} />
          </>
        )}
      </p>
    </div>
  );
}
