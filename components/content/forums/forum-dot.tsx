"use client";

import type { CSSProperties, ReactNode } from "react";
import { useSite } from "../../site/providers";

/** Neighbours in this order are easy to tell apart. */
const HUES = [38, 235, 78, 150, 318, 195, 5, 278, 118];

/** A forum's colour. Unless an admin has chosen one, it follows from the forum's place in the rail, or from its slug. */
export function ForumDot({ slug, color }: { slug: string; color?: string | null }): ReactNode {
  const { forums } = useSite();
  const index = forums.findIndex((forum) => forum.slug === slug);
  const hue = HUES[(index < 0 ? slug.length : index) % HUES.length];
  const style = { "--hue": hue, background: color ?? forums[index]?.color } as CSSProperties;
  return <span className="dot" style={style} />;
}
