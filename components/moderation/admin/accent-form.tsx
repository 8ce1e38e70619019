"use client";

import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { accentStyle } from "@/lib/site/look/accent";
import { PALETTE } from "@/lib/site/look/palette";
import type { SiteSettings } from "@/lib/site/site";
import { buttonStyle } from "../../platform/ui/button";
import { INPUT, Labelled } from "../../platform/ui/field";
import { InBothThemes } from "./in-both-themes";
import { SettingsForm } from "./settings-form";

const [OWN_ACCENT] = PALETTE.accent;

export function AccentForm({ site }: { site: SiteSettings }): ReactNode {
  const t = useTranslations("admin");
  const [typed, setTyped] = useState(site.accent ?? "");
  const accent = typed.trim() === "" ? null : typed.trim().replace(/^#?/, "#").toLowerCase();
  const shown = accent !== null && /^#[\da-f]{6}$/.test(accent) ? accent : OWN_ACCENT;

  return (
    <SettingsForm site={site} read={() => ({ accent })}>
      <Labelled label={t("accent")} hint={t("accentHint")}>
        {(described) => (
          <div className="flex max-w-56 gap-2">
            <input
              type="color"
              aria-label={t("pickColour")}
              value={shown}
              onChange={({ target }) => setTyped(target.value)}
              className="h-10.5 w-14 shrink-0 cursor-pointer rounded-lg border border-line p-1"
            />
            <input
              {...described}
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
              placeholder={OWN_ACCENT}
              autoComplete="off"
              spellCheck={false}
              className={INPUT}
            />
          </div>
        )}
      </Labelled>
      <InBothThemes style={accentStyle(shown)}>
        <span className={`${buttonStyle("solid")} pointer-events-none`}>{t("sampleButton")}</span>
        <span className="text-sm text-accent underline">{t("sampleLink")}</span>
      </InBothThemes>
    </SettingsForm>
  );
}
