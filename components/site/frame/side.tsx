import type { ReactNode } from "react";
import { SearchBox, type Scope } from "../../discovery/search/search-box";

export function Side({ searchIn, cards }: { searchIn?: Scope; cards: ReactNode }): ReactNode {
  return (
    <aside className="side">
      <SearchBox scope={searchIn} />
      {cards && (
        <div data-cards className="space-y-3.5">
          {cards}
        </div>
      )}
    </aside>
  );
}
