import type { ReactNode } from "react";

export function Progress({
  label,
  done,
  total,
}: {
  label: string;
  done: number;
  total: number | null;
}): ReactNode {
  return (
    <label className="block space-y-1 text-sm wrap-anywhere">
      <span className="block">{label}</span>
      <progress className="w-full accent-accent" {...(total ? { value: done, max: total } : {})} />
    </label>
  );
}
