"use client";

import { useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import { useTranslations } from "next-intl";
import { useEffect, type ReactNode } from "react";
import type { NewQr } from "@/lib/sign-in/qr";
import { api } from "../platform/api/client";
import { Button } from "../platform/ui/button";
import { Problem } from "../platform/ui/form";
import { QrImage } from "./qr-image";
import type { WayProps } from "./sign-in-forms";
import { ONCE, useQrState } from "./use-qr-state";

export function QrSignIn({ next }: WayProps): ReactNode {
  const t = useTranslations("signIn.qr");
  const made = useQuery({
    queryKey: ["new-qr"],
    queryFn: () => api<NewQr>("POST", "/auth/qr"),
    ...ONCE,
  });
  const qr = made.data;
  const polled = useQrState(qr?.code) ?? "waiting";
  const state = polled === "used" ? "confirmed" : polled;

  const redeemed = useQuery({
    queryKey: ["redeem-qr", qr?.code],
    queryFn: () =>
      api<object>("POST", `/auth/qr/${qr?.code}/redeem`, { body: { secret: qr?.secret } }),
    enabled: polled === "confirmed",
    ...ONCE,
  });
  useEffect(() => {
    if (redeemed.isSuccess) location.replace(next);
  }, [redeemed.isSuccess, next]);

  const error = made.error ?? redeemed.error;
  return (
    <div className="flex flex-col items-center gap-4 text-center">
      <div
        className={clsx(
          "size-56 overflow-hidden rounded-lg bg-white",
          state !== "waiting" && "opacity-15",
        )}
      >
        {qr && <QrImage text={qr.url} label={t("image")} />}
      </div>
      <p role="status" className="text-sm">
        {t(`states.${state}`)}
      </p>
      <Problem error={error} />
      {(error || (state !== "waiting" && state !== "confirmed")) && (
        <Button look="outline" onClick={() => void made.refetch()}>
          {t("renew")}
        </Button>
      )}
    </div>
  );
}
