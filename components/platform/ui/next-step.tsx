import type { ReactNode } from "react";
import { buttonStyle } from "./button";

/** What an empty page offers. */
export function NextStep({ href, children }: { href: string; children: string }): ReactNode {
  return (
    <a href={href} className={buttonStyle("outline") + " text-ink"}>
      {children}
    </a>
  );
}
