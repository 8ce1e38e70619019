"use client";

import type { CSSProperties, ReactNode } from "react";
import { useSite } from "../../site/providers";

/** Neighbours in this order are easy to tell apart. */
const HUES = [38, 235, 78, 150, 318, 195, 5, 278, 118];

/** A forum's colour. It follows from the forum's place in the rail or, past the rail's end, from its slug. */
export function ForumDot({ slug }: { slug: string }): ReactNode {
  const index = useSite().forums.findIndex((forum) => forum.slug === slug);
  const hue = HUES[(index < 0 ? slug.length : index) % HUES.length];
  return <span className="dot" style={{ "--hue": hue } as CSSProperties} />;
}
