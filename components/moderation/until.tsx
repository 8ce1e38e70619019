"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Time } from "../platform/ui/time";

/** A line that says when a suspension ends. */
export function Until({ time }: { time: string }): ReactNode {
  const t = useTranslations("moderation");
  return <span className="block">{t.rich("endsAt", { time: () => <Time value={time} /> })}</span>;
}
