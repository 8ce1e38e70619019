import { clsx } from "clsx";
import { Fragment, type ReactNode } from "react";
import { hrefOf, type ListAddress } from "./address";

interface PagerProps {
  address: ListAddress;
  pin: string;
  page: number;
  pages: number;
}

const CELL =
  "flex h-9 min-w-7 items-center justify-center rounded-lg px-1.5 tabular-nums sm:min-w-9";

/** Plain links and a plain form, all carrying the pin, so that it works without scripts. */
export function Pager({ address, pin, page, pages }: PagerProps): ReactNode {
  const hrefTo = (number: number): string => hrefOf(address, { page: number, pin });
  const near = [1, page - 2, page - 1, page, page + 1, page + 2, pages];
  const numbers = [...new Set(near)]
    .filter((number) => number >= 1 && number <= pages)
    .sort((a, b) => a - b);

  return (
    <nav aria-label="Pages" className="flex min-w-0 items-center text-sm">
      <Step label="Previous page" rel="prev" href={page > 1 ? hrefTo(page - 1) : undefined} />
      {numbers.map((number, index) => (
        <Fragment key={number}>
          {number > (numbers[index - 1] ?? 0) + 1 && (
            <span aria-hidden className="px-0.5 text-muted max-sm:hidden">
              …
            </span>
          )}
          <a
            href={hrefTo(number)}
            aria-label={`Page ${number}`}
            aria-current={number === page ? "page" : undefined}
            className={clsx(
              CELL,
              number === page
                ? "bg-highlight font-semibold text-accent"
                : "text-muted hover:bg-wash",
              ![1, page, pages].includes(number) && "max-sm:hidden",
            )}
          >
            {number}
          </a>
        </Fragment>
      ))}
      <Step label="Next page" rel="next" href={page < pages ? hrefTo(page + 1) : undefined} />
      <GoToPage address={address} pin={pin} />
    </nav>
  );
}

function Step({
  label,
  rel,
  href,
}: {
  label: string;
  rel: "prev" | "next";
  href?: string;
}): ReactNode {
  const arrow = (
    <svg viewBox="0 0 16 16" aria-hidden className="size-4 fill-none stroke-current stroke-2">
      <path d={rel === "prev" ? "M10 3 5 8l5 5" : "m6 3 5 5-5 5"} />
    </svg>
  );
  if (!href) return <span className={clsx(CELL, "text-line")}>{arrow}</span>;
  return (
    <a href={href} rel={rel} aria-label={label} className={clsx(CELL, "text-muted hover:bg-wash")}>
      {arrow}
    </a>
  );
}

function GoToPage({ address, pin }: Pick<PagerProps, "address" | "pin">): ReactNode {
  const kept = Object.entries({ ...address.settings, pin }).filter(([, value]) => value);
  return (
    <form action={address.path} className="ml-1 flex min-w-0 items-center sm:ml-3">
      <input
        name="page"
        aria-label="Go to page"
        placeholder="Page"
        inputMode="numeric"
        enterKeyHint="go"
        pattern="0*[1-9][0-9]*|last"
        title="A page number"
        autoComplete="off"
        required
        className="h-9 w-16 min-w-0 rounded-lg border border-line bg-card px-2 placeholder:text-muted max-sm:text-base sm:w-20"
      />
      {kept.map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value} />
      ))}
      <button className={clsx(CELL, "ml-1 cursor-pointer text-muted hover:bg-wash max-sm:hidden")}>
        Go
      </button>
    </form>
  );
}
