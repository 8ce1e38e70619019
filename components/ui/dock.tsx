"use client";

import { useState, type ReactNode } from "react";
import { Button } from "./button";

interface DockProps {
  label: string;
  children(close: () => void): ReactNode;
}

/** A button that opens a sheet along the bottom of the window. The page behind still scrolls. */
export function Dock({ label, children }: DockProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (!isOpen) return <Button onClick={() => setOpen(true)}>{label}</Button>;
  return (
    <section
      aria-label={label}
      className="fixed inset-x-0 bottom-0 z-30 max-h-dvh overflow-y-auto border-t border-line bg-paper shadow-[0_-8px_24px_rgb(0_0_0/0.08)]"
    >
      <div className="mx-auto max-w-column p-4">{children(() => setOpen(false))}</div>
    </section>
  );
}
