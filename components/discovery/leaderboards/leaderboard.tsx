import { clsx } from "clsx";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Viewer } from "@/lib/accounts/viewer";
import type { Leaderboard } from "@/lib/discovery/leaderboards/get-leaderboard";
import { AccountLine } from "../../accounts/account-line";
import { SignInLink } from "../../accounts/sign-in-link";

export function OwnRank({ own, viewer }: Pick<Leaderboard, "own"> & { viewer: Viewer }): ReactNode {
  const t = useTranslations("leaderboard");
  const text = own
    ? t(own.isExact ? "rank" : "aboutRank", { rank: own.rank, points: own.points })
    : t("noPoints");
  return (
    <section
      aria-label={t("own")}
      className="rounded-xl border border-line bg-card px-4 py-3 font-medium"
    >
      {viewer.id === null ? (
        <SignInLink className="text-accent hover:underline">{t("signIn")}</SignInLink>
      ) : (
        text
      )}
    </section>
  );
}

export function Leaders({
  leaders,
  viewer,
}: Pick<Leaderboard, "leaders"> & { viewer: Viewer }): ReactNode {
  const t = useTranslations("leaderboard");
  const locale = useLocale();
  if (leaders.length === 0) return <p className="py-12 text-center text-muted">{t("empty")}</p>;
  return (
    <table className="w-full table-fixed tabular-nums">
      <thead className="text-left text-sm text-muted">
        <tr className="*:px-2 *:py-2 *:font-medium">
          <th className="w-14 sm:w-16">{t("rankColumn")}</th>
          <th>{t("account")}</th>
          <th className="w-18 text-right sm:w-24">{t("points")}</th>
        </tr>
      </thead>
      <tbody>
        {leaders.map(({ rank, points, account }) => (
          <tr
            key={account.id}
            className={clsx(
              "border-t border-line *:px-2 *:py-2",
              account.id === viewer.id && "bg-highlight/40",
            )}
          >
            <td className="font-serif font-bold">{rank.toLocaleString(locale)}</td>
            <td>
              <AccountLine value={account} />
            </td>
            <td className="text-right">{points.toLocaleString(locale)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
