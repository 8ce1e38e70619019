import type { ReactNode } from "react";
import { encode } from "uqr";

/** The QR code is black on white in both themes, because some cameras cannot read other colours. */
export function QrImage({ text, label }: { text: string; label: string }): ReactNode {
  const { data, size } = encode(text, { ecc: "M", border: 4 });
  const squares = data.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg role="img" aria-label={label} viewBox={`0 0 ${size} ${size}`} shapeRendering="crispEdges">
      <path d={squares.join("")} fill="black" />
    </svg>
  );
}
