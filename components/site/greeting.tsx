"use client";

import { createContext, type ReactNode } from "react";

export const GreetingContext = createContext<ReactNode>(null);

/** Puts `greeting` at the top of whichever page is inside it. */
export function Greeted({
  greeting,
  children,
}: Record<"greeting" | "children", ReactNode>): ReactNode {
  return <GreetingContext value={greeting}>{children}</GreetingContext>;
}
