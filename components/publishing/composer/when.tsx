import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "../../platform/ui/button";
import { localOf } from "./writing";

/** A local time to publish at, or undefined for now. */
export function When({
  value,
  onChange,
}: {
  value: string | undefined;
  onChange(value: string | undefined): void;
}): ReactNode {
  const t = useTranslations("composer");
  const isSet = value !== undefined;
  return (
    <>
      <Button look="outline" onClick={() => onChange(isSet ? undefined : "")}>
        {t(isSet ? "now" : "later")}
      </Button>
      {isSet && (
        <input
          type="datetime-local"
          aria-label={t("publishAt")}
          value={value}
          min={localOf(new Date())}
          max="9999-12-30T00:00"
          onChange={({ target }) => onChange(target.value)}
          required
          className="h-9 rounded-lg border border-line bg-card px-2 sm:text-sm"
        />
      )}
    </>
  );
}
