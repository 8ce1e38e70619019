import { clsx } from "clsx";
import type { ComponentProps, ReactNode } from "react";

const LOOKS = { solid: "button solid", outline: "button framed", quiet: "button quiet" };

type Look = keyof typeof LOOKS;

/** For a link that should look like a button. */
export function buttonStyle(look: Look): string {
  return LOOKS[look];
}

/** For an action that sits among small print. */
export const TEXT_ACTION =
  "cursor-pointer py-1.5 text-xs font-medium text-muted hover:text-ink hover:underline";

export function Button({
  look = "solid",
  className,
  ...props
}: ComponentProps<"button"> & { look?: Look }): ReactNode {
  return <button type="button" className={clsx(LOOKS[look], className)} {...props} />;
}
