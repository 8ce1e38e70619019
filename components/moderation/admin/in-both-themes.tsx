import type { CSSProperties, ReactNode } from "react";
import { PALETTE } from "@/lib/site/look/palette";

/** Shows a sample in the light theme and in the dark one. `style` may replace some of their colours. */
export function InBothThemes({
  style,
  children,
}: {
  style?: CSSProperties;
  children: ReactNode;
}): ReactNode {
  return (
    <div aria-hidden className="card grid grid-cols-2 overflow-hidden">
      {(["light", "dark"] as const).map((colorScheme, theme) => (
        <div
          key={colorScheme}
          style={{ ...style, colorScheme, background: PALETTE.paper[theme] }}
          className="flex min-h-16 flex-wrap items-center justify-center gap-x-3 gap-y-1 p-3"
        >
          {children}
        </div>
      ))}
    </div>
  );
}
