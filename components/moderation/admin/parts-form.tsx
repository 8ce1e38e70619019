"use client";

import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { isOn, needsTimeline, PARTS, type Switches } from "@/lib/site/parts";
import type { SiteSettings } from "@/lib/site/site";
import { Checkbox } from "../../platform/ui/fields";
import { SettingsForm } from "./settings-form";

export function PartsForm({ site }: { site: SiteSettings }): ReactNode {
  const t = useTranslations("admin");
  const [flipped, setFlipped] = useState<Partial<Switches>>({});
  const switches = { ...site, ...flipped };
  return (
    <SettingsForm site={site} read={() => flipped}>
      <div className="space-y-1">
        {PARTS.map((part) => (
          <div key={part} className={needsTimeline(part) ? "pl-6" : undefined}>
            <Checkbox
              checked={isOn(switches, part)}
              disabled={needsTimeline(part) && !switches.timeline}
              onChange={({ target }) => setFlipped({ ...flipped, [part]: target.checked })}
            >
              <span className="block font-medium">{t(`parts.${part}`)}</span>
              <span className="text-muted">{t(`parts.${part}Hint`)}</span>
            </Checkbox>
          </div>
        ))}
      </div>
    </SettingsForm>
  );
}
