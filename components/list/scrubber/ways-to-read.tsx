import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Id } from "@/lib/platform/ids/id";
import { DEFAULT_PAGE_SIZE } from "@/lib/platform/page-sizes";
import type { Params } from "../../platform/api/client";
import { Popup, type PopupProps } from "../../platform/ui/popup";
import { Select } from "../../platform/ui/select";
import { hrefOf, isEndless, type ListAddress } from "../address";

const PAGE_SIZES = [10, DEFAULT_PAGE_SIZE, 50, 100];

interface WaysToReadProps extends PopupProps {
  address: ListAddress;
  readingId: Id | undefined;
}

/** The choices of order, page size and mode. Each goes into the URL, and keeps the reader at the same item. */
export function WaysToRead({ address, readingId, ...popup }: WaysToReadProps): ReactNode {
  const t = useTranslations("scrubber");
  const { orders, limit, settings } = address;
  const place = readingId && { around: readingId, resume: 1 };
  const change = (params: Params): void =>
    location.assign(hrefOf(address, { ...params, ...place }));

  const sizes = [...new Set([...PAGE_SIZES, limit])].sort((a, b) => a - b);
  return (
    <Popup {...popup}>
      <Select
        label={t("order")}
        value={address.order}
        options={orders.map((value) => ({ value, label: t(value) }))}
        onChange={(order) =>
          // Switching to the hot order starts at the top, where the hottest items are.
          order === "hot" ? location.assign(hrefOf(address, { order })) : change({ order })
        }
      />
      <Select
        label={t("size")}
        value={String(limit)}
        options={sizes.map((count) => ({ value: String(count), label: t("perPage", { count }) }))}
        onChange={(limit) => change({ limit })}
      />
      <Select
        label={t("mode")}
        value={isEndless(address) ? "scroll" : "paged"}
        options={(["scroll", "paged"] as const).map((value) => ({ value, label: t(value) }))}
        onChange={(mode) => change({ mode })}
      />
      {settings.author && (
        <a
          href={hrefOf(address, { author: undefined, ...place })}
          className="menu-item text-accent wrap-anywhere"
        >
          {t("everyone", { handle: settings.author })}
        </a>
      )}
    </Popup>
  );
}
