import { clsx } from "clsx";
import type { ReactNode } from "react";

interface LinkRowProps {
  href: string;
  title: ReactNode;
  picture: ReactNode;
  /** It has been read to its end. */
  isQuiet?: boolean;
  /** The figures at the far end. They may load after the row, and have room that is always kept for them. */
  figures: ReactNode;
  children: ReactNode;
}

/** A row that is one large link. Links in `children` need the class `relative` to lie above it. */
export function LinkRow({
  href,
  title,
  picture,
  isQuiet,
  figures,
  children,
}: LinkRowProps): ReactNode {
  return (
    <div className="link-row">
      {picture}
      <div>
        <h2 className={clsx(isQuiet && "text-muted")}>
          <a href={href} dir="auto">
            {title}
          </a>
        </h2>
        {children}
      </div>
      <p>{figures}</p>
    </div>
  );
}
