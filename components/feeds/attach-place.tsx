import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { PostPlace } from "@/lib/posts/place";
import { useLocating } from "./use-locating";

interface AttachPlaceProps {
  place: PostPlace | undefined;
  onChange(place: PostPlace | undefined): void;
}

export function AttachPlace({ place, onChange }: AttachPlaceProps): ReactNode {
  const t = useTranslations("feeds");
  const locating = useLocating(onChange);
  return (
    <div className="text-sm text-muted">
      <label className="flex w-fit cursor-pointer items-center gap-2 py-1">
        <input
          type="checkbox"
          checked={place !== undefined}
          disabled={locating.isPending}
          onChange={({ target }) => (target.checked ? locating.mutate() : onChange(undefined))}
          className="size-4 accent-accent"
        />
        {t("attach")}
      </label>
      {locating.isError && <p role="alert">{t("notLocated")}</p>}
    </div>
  );
}
