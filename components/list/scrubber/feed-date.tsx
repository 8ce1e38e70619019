import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { buttonStyle } from "../../platform/ui/button";
import { HiddenFields } from "../../platform/ui/hidden-fields";
import { Icon } from "../../platform/ui/icon";
import { hrefOf, type ListAddress } from "../address";
import { GoTo, type Reader } from "./go-to";

interface FeedDateProps {
  address: ListAddress;
  isAtTop: boolean;
  closer: ReactNode;
}

/** A feed has no page numbers, so the reader jumps to a date instead. */
export function FeedDate({ address, isAtTop, closer }: FeedDateProps): ReactNode {
  const t = useTranslations();

  /** Jumps to the end of the day, month or year in the reader's time zone. Without scripts, to a day's start in UTC. */
  function go(text: string, { endOf, parsePeriod }: Reader): string | undefined {
    const period = parsePeriod(text);
    if (!period) return t("scrubber.dateHint");
    location.assign(hrefOf(address, { date: endOf(period).toISOString() }));
    return undefined;
  }

  return (
    <div className="flex items-center gap-2">
      <GoTo action={address.path} name="date" label={t("list.goToDate")} go={go} className="grow">
        <HiddenFields values={address.settings} />
      </GoTo>
      {!isAtTop && (
        <a href={hrefOf(address, {})} className={`${buttonStyle("outline")} h-10 px-2.5`}>
          <Icon name="up" />
          {t("list.top")}
        </a>
      )}
      {closer}
    </div>
  );
}
