"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Choices } from "@/lib/delivery/notifications/choices";
import { AWAY_MINUTES, HOURS_BETWEEN_REMINDERS } from "@/lib/platform/limits";
import { api } from "../../platform/api/client";
import { ChangesForm } from "../../platform/ui/changes-form";
import { Checkbox } from "../../platform/ui/fields";

const KINDS: Choices["off"] = ["reply", "mention", "thread", "like", "follow"];

export function ChoicesForm({ off, byMail, canMail }: Choices & { canMail: boolean }): ReactNode {
  const t = useTranslations("notifications");
  const switches = (isOn: (kind: Choices["off"][number]) => boolean): Record<string, boolean> =>
    Object.fromEntries(KINDS.map((kind) => [kind, isOn(kind)]));
  return (
    <ChangesForm
      verb={t("save")}
      done={t("saved")}
      stored={{ ...switches((kind) => !off.includes(kind)), byMail }}
      read={(ticked) => ({
        ...switches((kind) => kind in ticked),
        byMail: canMail ? "byMail" in ticked : byMail,
      })}
      save={(body) => api("PATCH", "/me/notifications/choices", { body })}
    >
      <div>
        {KINDS.map((kind) => (
          <Checkbox key={kind} name={kind} defaultChecked={!off.includes(kind)}>
            {t(`kinds.${kind}`)}
          </Checkbox>
        ))}
      </div>
      {canMail && (
        <Checkbox name="byMail" defaultChecked={byMail}>
          {t("byMail", { minutes: AWAY_MINUTES, hours: HOURS_BETWEEN_REMINDERS })}
        </Checkbox>
      )}
    </ChangesForm>
  );
}
