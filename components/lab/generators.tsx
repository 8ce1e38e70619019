import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Comparison } from "@/lib/lab/compare-generators";
import { GENERATORS } from "@/lib/lab/names";
import { Measurement, Table } from "./section";

export function Generators(): ReactNode {
  const t = useTranslations("lab.generators");
  const locale = useLocale();

  function cellsOf({
    generator,
    perSecond,
    sample,
    issued,
    backward,
    restart,
  }: Comparison): ReactNode[] {
    return [
      perSecond.toLocaleString(locale, { maximumSignificantDigits: 2 }),
      <Finding key="order" ids={[sample]}>
        {backward === 0 ? t("strict") : t("rough", { backward, issued })}
      </Finding>,
      <Finding key="restart" ids={[restart.before, restart.after]}>
        <b>{t("repeated", { count: restart.repeated })}</b> {t(`${generator}.restart`)}
      </Finding>,
    ];
  }

  return (
    <Measurement<{ generators: Comparison[] }>
      title={t("title")}
      text={t("text")}
      verb={t("verb")}
      path="/lab/generators"
    >
      {({ generators }) => (
        <Table
          label={t("title")}
          rows={[
            [t("generator"), t("rate"), t("order"), t("restart")],
            ...GENERATORS.map((name) => {
              const measured = generators.find(({ generator }) => generator === name);
              const heading = (
                <>
                  {t(`${name}.name`)}
                  <span className="block font-normal text-muted">{t(`${name}.how`)}</span>
                </>
              );
              return [heading, ...(measured ? cellsOf(measured) : [t("noRedis"), "", ""])];
            }),
          ]}
        />
      )}
    </Measurement>
  );
}

const DIGITS_SHOWN = 9;

/** A verdict, shown above the sequences of ids that it is based on. */
function Finding({ ids, children }: { ids: string[][]; children: ReactNode }): ReactNode {
  const shorten = (id: string): string =>
    id.length > DIGITS_SHOWN ? `…${id.slice(-DIGITS_SHOWN)}` : id;
  return (
    <>
      {children}
      <code className="block text-xs text-muted">
        {ids.map((run) => run.map(shorten).join(" ")).join(" → ")}
      </code>
    </>
  );
}
