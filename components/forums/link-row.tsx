import type { ReactNode } from "react";

interface LinkRowProps {
  href: string;
  title: string;
  count: string;
  children: ReactNode;
}

export function LinkRow({ href, title, count, children }: LinkRowProps): ReactNode {
  return (
    <div className="relative flex items-baseline gap-4">
      <div className="min-w-0 grow space-y-0.5 wrap-anywhere">
        <h2 className="text-lg leading-snug font-medium">
          <a
            href={href}
            className="after:absolute after:inset-x-0 after:-inset-y-4 hover:text-accent"
          >
            {title}
          </a>
        </h2>
        <p className="text-sm text-muted">{children}</p>
      </div>
      <span className="shrink-0 text-sm text-muted tabular-nums">{count}</span>
    </div>
  );
}
