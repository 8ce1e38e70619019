import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Profile } from "@/lib/content/profiles/get-profile";
import { api } from "../../platform/api/client";
import type { Draft, DraftHandle } from "../../publishing/composer/drafts";
import { useSite } from "../../site/providers";

type Audience = NonNullable<Draft["audience"]>;

interface ChosenAudience {
  /** Undefined until the default is known. */
  value: Audience | undefined;
  error: Error | null;
}

/** A profile post's audience. By default it is followers if the account approves them, and otherwise everyone. */
export function useAudience(draft: Draft, isNeeded: boolean): ChosenAudience {
  const { viewer } = useSite();
  const { data: usual, error } = useQuery({
    queryKey: ["usual-audience"],
    async queryFn(): Promise<Audience> {
      const { account } = await api<{ account: Profile }>(
        "GET",
        `/users/${viewer.id && viewer.handle}`,
      );
      return account.approvesFollowers ? "followers" : "public";
    },
    enabled: isNeeded,
    staleTime: Infinity,
  });
  return { value: draft.audience ?? usual, error };
}

export function AudienceChoice({
  draft,
  value,
  error,
}: ChosenAudience & { draft: DraftHandle }): ReactNode {
  const t = useTranslations("posts");
  return (
    <label className="flex w-fit items-center gap-2 text-sm text-muted">
      {t("audience")}
      <select
        value={value ?? ""}
        onChange={({ target }) => draft.change({ audience: target.value as Audience })}
        className="h-9 rounded-lg border border-line bg-card px-2 text-ink"
      >
        {!value && (
          <option value="" disabled>
            {error && t("chooseAudience")}
          </option>
        )}
        <option value="public">{t("everyone")}</option>
        <option value="followers">{t("followersOnly")}</option>
      </select>
    </label>
  );
}
