import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useMemo, type ReactNode } from "react";
import type { Item } from "@/lib/lists/page";
import { Button, buttonStyle } from "../../platform/ui/button";
import { Icon } from "../../platform/ui/icon";
import { MenuButton } from "../../platform/ui/menu-button";
import { onDemand } from "../../platform/ui/on-demand";
import { fetchPage, type ListAddress } from "../address";
import type { DogEar } from "../data/use-dog-ear";
import type { Jump } from "../data/use-jump";
import type { Noun } from "../item-kind";
import type { Numbered } from "../mode";
import type { Calendar } from "./calendar";
import { GoTo, type Reader } from "./go-to";
import { Track } from "./track";

const WaysToRead = onDemand(async () => (await import("./ways-to-read")).WaysToRead);

interface ScrubberProps {
  address: ListAddress;
  kind: { noun: Noun };
  mode: Numbered;
  first: { pin: string };
  reading: Item<unknown> | undefined;
  dogEar: DogEar;
  waiting: { total: number };
  jump: Jump;
  tools: ReactNode;
  /** The button that closes the sheet. */
  closer: ReactNode;
  /** The reader has chosen where to go. */
  onDone(): void;
}

/** Where the reader is in the whole list, and the ways to move in it. */
export function Scrubber(props: ScrubberProps): ReactNode {
  const { address, kind, mode, reading, dogEar, jump } = props;
  const { total, pages } = mode;
  const t = useTranslations("scrubber");
  const hasDates = address.order !== "hot";
  const calendar = useCalendar(address, props.first.pin, hasDates);
  const position = reading?.position ?? 1;
  const firstUnread = firstUnreadOf(props);

  function goTo(to: number): undefined {
    props.onDone();
    const position = Math.min(to, total);
    jump.mutate({ page: Math.ceil(position / address.limit), pin: props.first.pin, position });
  }

  function goToTyped(text: string, { locate }: Reader): string | undefined {
    const to = locate(text, { pages, total, calendar, hasDates, limit: address.limit }, t);
    return typeof to === "string" ? to : goTo(to);
  }

  const ends = { first: 1, firstUnread, last: total };
  return (
    <>
      <Track
        {...{ position, calendar, total }}
        noun={kind.noun}
        limit={address.limit}
        stopped={dogEar.stopped?.position ?? undefined}
        newStart={firstUnread ?? (props.waiting.total > 0 ? newEndOf(props) : undefined)}
        go={jump.mutateAsync}
      />
      {props.tools}
      <div className="flex gap-2 max-lg:contents">
        <GoTo
          label={t(hasDates ? "jump" : "jumpToPage")}
          go={goToTyped}
          className="col-2 max-lg:order-first lg:grow"
        >
          {props.closer}
        </GoTo>
        <div className="col-2 flex gap-2 self-start max-lg:w-full">
          {(["first", "firstUnread", "last"] as const).map((name) => {
            const to = ends[name];
            return (
              to && (
                <Button
                  key={name}
                  look="outline"
                  onClick={() => goTo(to)}
                  className="grow px-2 lg:hidden"
                >
                  {t(name)}
                </Button>
              )
            );
          })}
          <MenuButton
            label={t("ways")}
            className={`${buttonStyle("outline")} lg:size-10`}
            menu={(popup) => (
              <WaysToRead
                {...popup}
                address={address}
                readingId={position > 1 ? reading?.id : undefined}
              />
            )}
          >
            <Icon name="sliders" />
          </MenuButton>
        </div>
      </div>
    </>
  );
}

function useCalendar(address: ListAddress, pin: string, hasDates: boolean): Calendar | undefined {
  const { data: days } = useQuery({
    queryKey: ["calendar", address.endpoint, pin],
    async queryFn({ signal }) {
      const params = { pin, limit: 1, calendar: -new Date().getTimezoneOffset() };
      return (await fetchPage(address, params, signal)).calendar ?? [];
    },
    enabled: hasDates,
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 0,
  });
  const isAscending = address.order === "oldest";
  return useMemo(() => days && { days, isAscending }, [days, isAscending]);
}

/** The end of the list at which new items come. */
function newEndOf({ address, mode }: ScrubberProps): number {
  return address.order === "oldest" ? mode.total : 1;
}

/** The position after the furthest one that the reader has seen before. */
function firstUnreadOf(props: ScrubberProps): number | undefined {
  const furthest = props.dogEar.leftOff?.furthest.position;
  if (!furthest || furthest === newEndOf(props)) return undefined;
  return furthest + (props.address.order === "oldest" ? 1 : -1);
}
