"use client";

import { useTranslations } from "next-intl";
import type { MouseEvent, ReactNode } from "react";
import { Refusal } from "@/lib/platform/errors";
import { MINUTE_MS } from "@/lib/platform/time";
import { refusalFrom } from "../platform/api/client";
import { buttonStyle } from "../platform/ui/button";
import { Problem } from "../platform/ui/form";
import { isPlainClick } from "../platform/ui/is-plain-click";
import { useSubmit } from "../platform/ui/use-submit";

const ROUTE = "/api/v1/me/export";

/** The page fetches the file itself, because a browser shows a refused download only as a failure. */
export function ExportLink({ handle }: { handle: string }): ReactNode {
  const t = useTranslations("data");
  const saving = useSubmit(() => save(`${handle}.jsonl`));

  function onClick(click: MouseEvent): void {
    if (!isPlainClick(click)) return;
    click.preventDefault();
    saving.mutate();
  }
  return (
    <>
      <a
        href={ROUTE}
        download
        onClick={onClick}
        aria-busy={saving.isPending}
        className={buttonStyle("outline")}
      >
        {t(saving.isPending ? "downloading" : "download")}
      </a>
      <Problem error={saving.error} />
    </>
  );
}

async function save(name: string): Promise<void> {
  const response = await fetch(ROUTE).catch(refuseAsUnreachable);
  if (!response.ok)
    throw refusalFrom(await response.json().catch(() => null), response.headers.get("retry-after"));
  const href = URL.createObjectURL(await response.blob().catch(refuseAsUnreachable));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), MINUTE_MS);
}

function refuseAsUnreachable(): never {
  throw new Refusal("unavailable", "The site cannot be reached.");
}
