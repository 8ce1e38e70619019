"use client";

import { lazy, type ReactNode } from "react";

const DeadEnd = lazy(() => import("@/components/site/dead-end"));

export default function NotFound(): ReactNode {
  return <DeadEnd why="notFound" />;
}
