import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import type { Id } from "@/lib/platform/ids/id";
import { REPORT_CONTEXT_MESSAGES } from "@/lib/platform/limits";
import { api } from "../../platform/api/client";
import { Button } from "../../platform/ui/button";
import { Field } from "../../platform/ui/field";
import { Form, type Fields } from "../../platform/ui/form";
import { Icon } from "../../platform/ui/icon";
import { toast } from "../../platform/ui/toasts";

/** A flag for a flex row that wraps. Its form takes a line of its own. */
export function ReportMessage({ id }: { id: Id }): ReactNode {
  const t = useTranslations();
  const [isOpen, setOpen] = useState(false);

  async function report({ reason }: Fields): Promise<void> {
    await api("PUT", `/messages/${id}/report`, { body: { reason } });
    toast(t("posts.reported"));
    setOpen(false);
  }

  const label = t("conversations.report");
  return (
    <>
      <Button
        look="quiet"
        title={label}
        aria-label={label}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
        className="group-hover:opacity-100 focus-visible:opacity-100 aria-expanded:opacity-100 pointer-fine:opacity-0"
      >
        <Icon name="flag" />
      </Button>
      {isOpen && (
        <div className="w-full pt-2">
          <Form verb={t("posts.report")} submit={report} onCancel={() => setOpen(false)}>
            <Field
              label={t("posts.whyReport")}
              hint={t("conversations.reportHint", { count: REPORT_CONTEXT_MESSAGES })}
              name="reason"
              autoComplete="off"
              autoFocus
              required
            />
          </Form>
        </div>
      )}
    </>
  );
}
