import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { counted } from "@/components/ui/numbers";
import type { ListAddress } from "./address";
import { ArrivalsPanel } from "./arrivals-panel";
import type { ItemKind } from "./item-kind";
import { Note } from "./notes";
import type { Arrivals } from "./use-arrivals";

interface ArrivalsOfferProps<Value> {
  address: ListAddress;
  kind: ItemKind<Value>;
  arrivals: Arrivals<Value>;
}

/** New items wait behind a button. Nothing enters the list until the reader asks. */
export function ArrivalsOffer<Value>({
  address,
  kind,
  arrivals,
}: ArrivalsOfferProps<Value>): ReactNode {
  const { waiting, shown, showError } = arrivals;
  return (
    <>
      {shown && arrivals.isListed && (
        <ArrivalsPanel address={address} kind={kind} first={shown} onClose={arrivals.dismiss} />
      )}
      {showError && (
        <Note action="Try again" onAction={() => arrivals.show()}>
          {showError.message}
        </Note>
      )}
      <div aria-live="polite">
        {waiting > 0 && (
          <Button
            className="pointer-events-auto shadow-lg"
            disabled={arrivals.isShowing}
            onClick={() => arrivals.show()}
          >
            {counted(waiting, `new ${kind.noun}`)}
          </Button>
        )}
      </div>
    </>
  );
}
