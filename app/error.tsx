"use client";

import { lazy, type ReactNode } from "react";

const DeadEnd = lazy(() => import("@/components/site/dead-end"));

export default function ErrorPage(): ReactNode {
  return <DeadEnd why="broken" />;
}
