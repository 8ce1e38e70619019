import { clsx } from "clsx";
import { useTranslations } from "next-intl";
import { Fragment, memo, type ComponentProps, type MouseEvent, type ReactNode } from "react";
import { HiddenFields } from "../platform/ui/hidden-fields";
import { Icon } from "../platform/ui/icon";
import { isPlainClick } from "../platform/ui/is-plain-click";
import { hrefOf, type ListAddress } from "./address";
import type { Jump } from "./data/use-jump";
import type { Numbered } from "./mode";

interface Paging {
  address: ListAddress;
  mode: Numbered;
  waiting: { total: number; pin: string };
}

interface PagerProps extends Paging {
  pin: string;
  /** The page being read. */
  page: number | undefined;
  turn: Jump["mutate"];
  /** These two are for the button that opens the scrubber. */
  isOpen: boolean;
  onOpen(): void;
}

/** With scripts, a phone shows one button in place of the numbers. */
const NOT_ON_PHONE = "scripted:max-sm:hidden";

function hasNewPage({ address, mode, waiting }: Paging): boolean {
  return address.order === "oldest" && mode.total + waiting.total > mode.pages * address.limit;
}

export function hasPager(paging: Paging): boolean {
  return paging.mode.pages > 1 || hasNewPage(paging);
}

/** The pager is plain links and a plain form, all carrying the pin, so that it works without scripts. */
export const Pager = memo(function Pager(props: PagerProps): ReactNode {
  const { address, mode, pin, waiting, turn, page = mode.page } = props;
  const [t, scrubber] = [useTranslations("list"), useTranslations("scrubber")];
  const { pages } = mode;
  const last = hasNewPage(props) ? pages + 1 : pages;
  const numbers = [...new Set([1, page - 1, page, page + 1, page === 1 ? 3 : 1, pages, last])]
    .filter((number) => number >= 1 && number <= last)
    .sort((a, b) => a - b);

  function linkTo(number: number): ComponentProps<"a"> {
    const to = { page: number, pin: number > pages ? waiting.pin : pin };
    function onClick(click: MouseEvent): void {
      if (!isPlainClick(click)) return;
      click.preventDefault();
      turn(to);
    }
    return { href: hrefOf(address, to), onClick };
  }

  function step(rel: "prev" | "next", number: number): ReactNode {
    const arrow = <Icon name={rel} className="text-lg" />;
    if (number < 1 || number > last) return <span className="cell text-line">{arrow}</span>;
    return (
      <a
        {...linkTo(number)}
        rel={rel}
        aria-label={t(rel === "prev" ? "previous" : rel)}
        className="cell"
      >
        {arrow}
      </a>
    );
  }

  return (
    <nav aria-label={t("pages")} className="flex min-w-0 items-center text-sm sm:gap-0.5">
      {step("prev", page - 1)}
      {numbers.map((number, index) => (
        <Fragment key={number}>
          {number > (numbers[index - 1] ?? 0) + 1 && (
            <span aria-hidden className="px-1.5 text-muted max-sm:hidden">
              …
            </span>
          )}
          <a
            {...linkTo(number)}
            aria-label={t(number > pages ? "newPage" : "page", { page: String(number) })}
            aria-current={number === page ? "page" : undefined}
            className={clsx(
              "cell",
              number > pages && "text-accent underline",
              number === page ? NOT_ON_PHONE : "max-sm:hidden",
            )}
          >
            {number}
          </a>
        </Fragment>
      ))}
      <button
        aria-label={scrubber("open")}
        aria-expanded={props.isOpen}
        onClick={props.onOpen}
        className="cell px-3 whitespace-nowrap not-scripted:hidden sm:hidden"
      >
        {`${page} / ${pages}`}
      </button>
      {step("next", page + 1)}
      <form action={address.path} className="ml-1 min-w-0 scripted:hidden">
        <input
          name="page"
          aria-label={t("goTo")}
          placeholder={t("pageShort")}
          inputMode="numeric"
          pattern="0*[1-9][0-9]*|last"
          required
          className="h-9 w-20 max-w-full rounded-lg bg-wash px-2"
        />
        <HiddenFields values={{ ...address.settings, pin }} />
      </form>
    </nav>
  );
});
