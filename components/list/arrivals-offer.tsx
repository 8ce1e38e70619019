import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "../platform/ui/button";
import { Icon } from "../platform/ui/icon";
import { onDemand } from "../platform/ui/on-demand";
import type { ListAddress } from "./address";
import type { Arrivals } from "./data/use-arrivals";
import type { ItemKind } from "./item-kind";
import { Failure } from "./notes";

const ArrivalsPanel = onDemand(
  async () => (await import("./arrivals-panel")).ArrivalsPanel,
) as typeof import("./arrivals-panel").ArrivalsPanel;

interface ArrivalsOfferProps<Value> {
  address: ListAddress;
  kind: ItemKind<Value>;
  arrivals: Arrivals<Value>;
}

/** The button that offers new items. A reader at the very end of the list gets them without pressing it. */
export function ArrivalsOffer<Value>({
  address,
  kind,
  arrivals,
}: ArrivalsOfferProps<Value>): ReactNode {
  const t = useTranslations();
  const { waiting, listed, isShowing, isReranked } = arrivals;
  const offers = [
    isReranked && t("list.reranked"),
    waiting.total > 0 && t(`kinds.${kind.noun}.new`, { count: waiting.total }),
  ].filter(Boolean);
  return (
    <>
      {listed.length > 0 && (
        <ArrivalsPanel address={address} kind={kind} batches={listed} onClose={arrivals.dismiss} />
      )}
      <Failure error={arrivals.showError} onRetry={() => arrivals.show()} />
      <div aria-live="polite">
        {offers.length > 0 && !isShowing && (
          <Button
            className="pointer-events-auto rounded-full shadow-lg"
            onClick={() => arrivals.show()}
          >
            <Icon name={address.order === "oldest" ? "down" : "up"} />
            {offers.join(" · ")}
          </Button>
        )}
      </div>
    </>
  );
}
