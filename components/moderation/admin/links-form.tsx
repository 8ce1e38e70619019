"use client";

import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { MAX_LINK_LABEL_CHARACTERS, MAX_SITE_LINKS } from "@/lib/platform/limits";
import type { SiteLink, SiteSettings } from "@/lib/site/site";
import { Button } from "../../platform/ui/button";
import { INPUT } from "../../platform/ui/field";
import { Icon } from "../../platform/ui/icon";
import { SettingsForm } from "./settings-form";

const BLANK: SiteLink = { label: "", url: "" };

export function LinksForm({ site }: { site: SiteSettings }): ReactNode {
  const t = useTranslations("admin");
  const [rows, setRows] = useState(site.links.length > 0 ? site.links : [BLANK]);
  const links = rows.filter(({ label, url }) => (label + url).trim() !== "");
  const add = rows.length < MAX_SITE_LINKS && (
    <Button look="outline" onClick={() => setRows([...rows, BLANK])}>
      <Icon name="plus" />
      {t("links.add")}
    </Button>
  );

  return (
    <SettingsForm
      site={site}
      refusals={{ invalid_request: t("links.wrong", { max: MAX_LINK_LABEL_CHARACTERS }) }}
      read={() => ({ links })}
      tools={add}
    >
      {rows.map((row, at) => (
        <div key={at} className="grid grid-cols-[2fr_3fr_auto] items-center gap-2">
          {(["label", "url"] as const).map((field) => (
            <input
              key={field}
              aria-label={t(`links.${field}`, { number: at + 1 })}
              placeholder={t(`links.${field}Example`)}
              name={`${field}${at}`}
              value={row[field]}
              onChange={({ target }) => setRows(rows.with(at, { ...row, [field]: target.value }))}
              dir="auto"
              className={`${INPUT} min-w-0`}
            />
          ))}
          <Button
            look="quiet"
            aria-label={t("links.remove", { number: at + 1 })}
            onClick={() => setRows(rows.toSpliced(at, 1))}
          >
            <Icon name="close" />
          </Button>
        </div>
      ))}
    </SettingsForm>
  );
}
