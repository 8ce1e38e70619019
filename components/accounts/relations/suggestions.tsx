import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Suggestion } from "@/lib/accounts/relations/closeness";
import { FollowedBy } from "./followed-by";
import { Person } from "./people-list";

export function Suggestions({
  suggestions,
  hasTimeline,
}: {
  suggestions: Suggestion[];
  hasTimeline: boolean;
}): ReactNode {
  const t = useTranslations("follows");
  if (suggestions.length === 0) {
    return (
      <p className="py-12 text-center text-muted">
        {t("noSuggestions")}{" "}
        {hasTimeline && (
          <a href="/latest" className="text-accent underline">
            {t("seeLatest")}
          </a>
        )}
      </p>
    );
  }
  return (
    <ul>
      {suggestions.map(({ account, mutuals }) => (
        <li key={account.id} className="row space-y-1">
          <Person value={account} />
          <div className="pl-13 text-detail text-muted">
            <FollowedBy mutuals={mutuals} />
          </div>
        </li>
      ))}
    </ul>
  );
}
