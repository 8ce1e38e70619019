import type { ReactNode } from "react";
import { SearchBox, type Scope } from "../../discovery/search/search-box";

export function Side({ searchIn, cards }: { searchIn?: Scope; cards: ReactNode }): ReactNode {
  return (
    <aside className="fixed top-0 over-side max-h-[calc(100dvh-4.5rem)] space-y-3.5 overflow-y-auto pt-4 pb-1 max-lg:hidden">
      <SearchBox scope={searchIn} />
      {cards && (
        <div data-cards className="space-y-3.5">
          {cards}
        </div>
      )}
    </aside>
  );
}
