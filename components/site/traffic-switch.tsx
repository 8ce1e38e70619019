"use client";

import { useTranslations } from "next-intl";
import { useEffect, useState, type ReactNode } from "react";
import type { WatchedList } from "@/lib/lab/traffic/demo-traffic";
import { api } from "../platform/api/client";
import { toastError } from "../platform/ui/toasts";

const BURST_EVERY_MS = 3000;

/** A switch on a demo site. While it is on and the page is visible, generated authors write to the list. */
export function TrafficSwitch({ list }: { list: WatchedList }): ReactNode {
  const t = useTranslations("demo");
  const [isOn, setOn] = useState(false);
  useEffect(() => {
    if (!isOn) return;
    const write = (): unknown =>
      document.hidden || api("POST", "/demo/traffic", { body: list }).catch(toastError);
    write();
    const timer = setInterval(write, BURST_EVERY_MS);
    return () => clearInterval(timer);
  }, [isOn, list]);
  return (
    <label className="flex min-h-9 cursor-pointer items-center gap-2 text-detail text-muted">
      <input
        type="checkbox"
        role="switch"
        checked={isOn}
        onChange={({ target }) => setOn(target.checked)}
        className="size-4 accent-accent"
      />
      {t("traffic")}
    </label>
  );
}
