import { clsx } from "clsx";
import { useTranslations } from "next-intl";
import { useDeferredValue, useMemo, type ReactNode } from "react";
import { countCharacters } from "@/lib/platform/characters";

const SHOWN_FROM = 0.9;

/** How many characters are left, once a text nears its limit. */
export function Count({ text, max }: { text: string; max: number }): ReactNode {
  const t = useTranslations("composer");
  const near = useDeferredValue(text.length > SHOWN_FROM * max ? text : "");
  const count = useMemo(() => countCharacters(near), [near]);
  if (count <= SHOWN_FROM * max) return null;
  return (
    <p
      role="status"
      className={clsx(
        "text-right text-sm tabular-nums",
        count > max ? "font-semibold text-lost" : "text-muted",
      )}
    >
      {t(count > max ? "tooMany" : "left", { count: Math.abs(max - count) })}
    </p>
  );
}
