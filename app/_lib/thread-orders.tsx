import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { ListAddress } from "@/components/list/address";
import { withParams } from "@/components/platform/api/client";
import { Tabs, type Tab } from "@/components/platform/ui/tabs";

/** The tabs above a list of threads. */
export function ThreadOrders({
  address,
  more = [],
}: {
  address: ListAddress;
  more?: Tab[];
}): ReactNode {
  const t = useTranslations("forums");
  const tabs = (["active", "newest", "hot"] as const).map((order) => ({
    label: t(order),
    href: withParams(address.path, { order: order === "active" ? undefined : order }),
    isCurrent: order === address.order,
  }));
  return <Tabs label={t("order")} tabs={[...tabs, ...more]} />;
}
