"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { MAX_RADIUS_KM } from "@/lib/platform/limits";
import { withParams } from "../../platform/api/client";
import { Button } from "../../platform/ui/button";
import { SMALL_INPUT } from "../../platform/ui/field";
import { useLocating } from "./use-locating";

const FIELDS = [
  { name: "latitude", min: -90, max: 90 },
  { name: "longitude", min: -180, max: 180 },
  { name: "radius", min: 1, max: MAX_RADIUS_KM },
] as const;

interface CircleFormProps {
  circle: Record<(typeof FIELDS)[number]["name"], string>;
  isWrong: boolean;
}

export function CircleForm({ circle, isWrong }: CircleFormProps): ReactNode {
  const t = useTranslations("feeds");
  const locating = useLocating();
  const lookHere = (): void =>
    locating.mutate(undefined, {
      onSuccess: (place) => location.assign(withParams("/nearby", { ...circle, ...place })),
    });
  const problem = locating.isError ? t("notLocated") : isWrong && t("wrongCircle");
  return (
    <form
      action="/nearby"
      className="bleed flex flex-wrap items-end gap-2 border-b border-line py-4 text-sm"
    >
      {FIELDS.map((field) => (
        <label key={field.name} className="w-24 space-y-1 text-muted">
          <span>{t(field.name)}</span>
          <input
            {...field}
            type="number"
            step="any"
            required
            defaultValue={circle[field.name]}
            className={`${SMALL_INPUT} text-ink`}
          />
        </label>
      ))}
      <Button look="outline" type="submit">
        {t("look")}
      </Button>
      <Button disabled={locating.isPending} onClick={lookHere} className="not-scripted:hidden">
        {t("locate")}
      </Button>
      {problem && (
        <p role="alert" className="w-full text-muted">
          {problem}
        </p>
      )}
    </form>
  );
}
