import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { SCHEMES } from "@/lib/lab/names";
import type { Setup } from "@/lib/lab/timeline";
import type { Runs } from "@/lib/lab/view";
import { useSchemeName, Verdict } from "./marks";
import { Measurement, Table } from "./section";

export function RunAll({ setup }: { setup: Setup }): ReactNode {
  const t = useTranslations("lab");
  const nameOf = useSchemeName();
  const title = t("runs.title");
  return (
    <Measurement<Runs>
      title={title}
      text={t("runs.text")}
      verb={t("runs.verb")}
      path="/lab/runs"
      body={setup}
    >
      {({ runs }) => (
        <Table
          label={title}
          rows={[
            [t("runs.scheme"), ...runs.map(({ trouble }) => t(`troubles.${trouble}.name`))],
            ...SCHEMES.map((scheme) => [
              nameOf(scheme),
              ...runs.map(({ trouble, faults }) => (
                <Verdict
                  key={trouble}
                  scheme={scheme}
                  troubles={[trouble]}
                  faults={faults[scheme]}
                />
              )),
            ]),
          ]}
        />
      )}
    </Measurement>
  );
}
