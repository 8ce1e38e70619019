import type { ReactNode } from "react";

/** Keeps these query parameters when a plain form is sent. */
export function HiddenFields({
  values,
}: {
  values: Record<string, string | undefined>;
}): ReactNode {
  return Object.entries(values).map(
    ([name, value]) => value && <input key={name} type="hidden" {...{ name, value }} />,
  );
}
