"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import { useLocale, useTranslations } from "next-intl";
import { useId, type ReactNode } from "react";
import { isRefusal } from "@/lib/platform/errors";
import { MAX_PUSH_DEVICES } from "@/lib/platform/limits";
import { Problem } from "../../platform/ui/form";
import { NOTICE } from "../../platform/ui/notice";
import { readDevice, turnOff, turnOn } from "./push-device";

export function PushSwitch(): ReactNode {
  const t = useTranslations("push");
  const [locale, id] = [useLocale(), useId()];
  const device = useQuery({
    queryKey: ["push", locale],
    queryFn: () => readDevice(locale),
    // The member may come back from the browser's settings.
    refetchOnWindowFocus: "always",
  });
  const change = useMutation({
    mutationFn: (work: Promise<void>) => work,
    onSettled: () => device.refetch(),
  });
  const { status, setUp } = device.data ?? {};
  const isOn = status === "on";
  const error = change.error ?? device.error;

  function toggle(): void {
    if (!setUp || change.isPending) return;
    change.mutate(isOn ? turnOff(setUp) : turnOn(setUp, Notification.requestPermission()));
  }

  return (
    <div className="space-y-2">
      <div className="flex items-center justify-between gap-4">
        <div className="min-w-0 text-sm">
          <label htmlFor={id} className="font-medium">
            {t("label")}
          </label>
          <p id={`${id}-status`} role="status" className="text-muted">
            {t(status ?? "off")}
          </p>
        </div>
        <button
          id={id}
          type="button"
          role="switch"
          aria-checked={isOn}
          aria-busy={change.isPending}
          aria-describedby={`${id}-status`}
          disabled={!setUp}
          onClick={toggle}
          className="grid h-11 shrink-0 cursor-pointer items-center rounded-lg disabled:cursor-default disabled:opacity-50 aria-busy:opacity-50"
        >
          <Track isOn={isOn} />
        </button>
      </div>
      {error && !isRefusal(error) ? (
        <p role="alert" className={NOTICE}>
          {t("failed")}
        </p>
      ) : (
        <Problem
          error={error}
          refusals={{
            conflict: t("tooMany", { max: MAX_PUSH_DEVICES }),
            invalid_request: t("notAllowed"),
          }}
        />
      )}
    </div>
  );
}

function Track({ isOn }: { isOn: boolean }): ReactNode {
  return (
    <span
      className={clsx(
        "flex h-6 w-11 items-center rounded-full border px-0.75",
        isOn ? "border-accent bg-accent" : "border-muted bg-wash",
      )}
    >
      <span
        className={clsx(
          "size-4 rounded-full forced-color-adjust-none motion-safe:transition-transform",
          isOn ? "translate-x-5 bg-on-accent" : "bg-muted",
        )}
      />
    </span>
  );
}
