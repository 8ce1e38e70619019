import { clsx } from "clsx";
import type { ReactNode } from "react";
import type { Link } from "@/components/ui/heading";
import { AccountMenu, DemoLabel } from "./account-menu";

interface ShellProps {
  /** Like a book's running head: what the reader is in, when its title has scrolled away. */
  running?: Link;
  narrow?: boolean;
  children: ReactNode;
}

export function Shell({ running, narrow, children }: ShellProps): ReactNode {
  return (
    <>
      <header className="sticky top-0 z-20 h-bar border-b border-line bg-paper">
        <div className="mx-auto flex h-full max-w-column items-center gap-3 px-4">
          <a href="/" aria-label="Dogear" className="flex shrink-0 items-center gap-1.5">
            <Mark />
            <span className={clsx("font-serif text-xl font-bold", running && "max-sm:hidden")}>
              Dogear
            </span>
          </a>
          <DemoLabel />
          {running && (
            <a href={running.href} data-running-title className="truncate text-sm text-muted">
              {running.label}
            </a>
          )}
          <AccountMenu />
        </div>
      </header>
      <main className={clsx("mx-auto px-4", narrow ? "max-w-sm pt-8 pb-16" : "max-w-column")}>
        {children}
      </main>
    </>
  );
}

function Mark(): ReactNode {
  return (
    <svg viewBox="0 0 24 24" aria-hidden className="size-6">
      <path
        className="fill-accent"
        d="M5 2h8.5L21 9.5V20a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2Z"
      />
      <path className="fill-paper/70" d="M13.5 2 21 9.5h-5.5a2 2 0 0 1-2-2Z" />
    </svg>
  );
}
