import { useInfiniteQuery } from "@tanstack/react-query";
import type { MouseEvent, ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Problem } from "@/components/ui/form";
import { counted } from "@/components/ui/numbers";
import type { Id } from "@/lib/ids/id";
import type { Page } from "@/lib/lists/page";
import { fetchPage, hrefOf, type ListAddress } from "./address";
import type { ItemKind } from "./item-kind";
import { readingLine, returnTo } from "./viewport";

interface ArrivalsPanelProps<Value> {
  address: ListAddress;
  kind: ItemKind<Value>;
  first: Page<Value>;
  onClose(): void;
}

/** Lists what has just come in, each with a link to its place, which may be far back in the list. */
export function ArrivalsPanel<Value>(props: ArrivalsPanelProps<Value>): ReactNode {
  const { address, kind, first, onClose } = props;
  const query = useInfiniteQuery({
    queryKey: ["arrived", address.endpoint, first.pin],
    queryFn: ({ pageParam: cursor }) => fetchPage<Value>(address, { cursor, limit: 100 }),
    initialData: { pages: [first], pageParams: [""] },
    initialPageParam: "",
    getNextPageParam: (last) => last.next,
    staleTime: Infinity,
    gcTime: 0,
  });

  function goTo(event: MouseEvent, id: Id): void {
    const wantsNewTab = event.metaKey || event.ctrlKey || event.shiftKey;
    if (!wantsNewTab && returnTo({ id, top: readingLine() })) event.preventDefault();
  }

  return (
    <section
      aria-label="Just arrived"
      className="pointer-events-auto flex max-h-[45dvh] w-full max-w-md flex-col rounded-xl border border-line bg-card shadow-lg"
    >
      <div className="flex items-center justify-between border-b border-line py-1 pr-1 pl-4">
        <h2 className="text-sm font-semibold">{counted(first.total, kind.noun)} added</h2>
        <Button look="quiet" onClick={onClose}>
          Close
        </Button>
      </div>
      <div className="overflow-y-auto overscroll-contain p-1">
        <ul>
          {query.data.pages
            .flatMap((page) => page.items)
            .map((item) => (
              <li key={item.id} data-arrival={item.id}>
                <a
                  href={hrefOf(address, { around: item.id, pin: first.pin })}
                  onClick={(event) => goTo(event, item.id)}
                  className="block rounded-lg px-3 py-2 text-sm hover:bg-wash"
                >
                  {item.state === "live" ? (
                    <kind.Summary value={item.value} />
                  ) : (
                    `A deleted ${kind.noun}`
                  )}
                </a>
              </li>
            ))}
        </ul>
        <Problem error={query.error} />
        {query.hasNextPage && (
          <Button
            look="quiet"
            className="w-full"
            disabled={query.isFetching}
            onClick={() => void query.fetchNextPage()}
          >
            Show more
          </Button>
        )}
      </div>
    </section>
  );
}
