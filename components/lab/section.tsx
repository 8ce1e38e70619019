import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { api } from "../platform/api/client";
import { Button } from "../platform/ui/button";
import { Problem } from "../platform/ui/form";
import { useSubmit } from "../platform/ui/use-submit";

interface SectionProps {
  title: string;
  text: string;
  children: ReactNode;
}

export function Section({ title, text, children }: SectionProps): ReactNode {
  return (
    <section aria-label={title} className="space-y-4">
      <div className="max-w-column space-y-1">
        <h2 className="font-serif text-xl font-bold">{title}</h2>
        <p className="text-muted">{text}</p>
      </div>
      {children}
    </section>
  );
}

interface MeasurementProps<Answer> extends Omit<SectionProps, "children"> {
  verb: string;
  path: string;
  body?: unknown;
  children(answer: Answer): ReactNode;
}

/** A section whose figures come from a run on the server, when the visitor asks for one. */
export function Measurement<Answer>(props: MeasurementProps<Answer>): ReactNode {
  const t = useTranslations("lab");
  const { title, text, path, body } = props;
  const run = useSubmit(() => api<Answer>("POST", path, { body }));
  return (
    <Section title={title} text={text}>
      <Button aria-busy={run.isPending} onClick={() => run.mutate()}>
        {run.isPending ? t("running") : props.verb}
      </Button>
      <Problem error={run.error} refusals={{ rate_limited: t("busy") }} />
      {run.data && props.children(run.data)}
    </Section>
  );
}

interface TableProps {
  label: string;
  /** The first cell of each row is its heading. */
  rows: [header: ReactNode[], ...body: ReactNode[][]];
}

/** On a narrow screen the table scrolls sideways, by touch or by keyboard. */
export function Table({ label, rows: [header, ...body] }: TableProps): ReactNode {
  const cell = "border-b border-line py-2 pr-4 text-left align-top";
  return (
    <div role="group" aria-label={label} tabIndex={0} className="overflow-x-auto">
      <table className="w-full min-w-160 text-sm">
        <thead>
          <tr>
            {header.map((content, at) => (
              <th key={at} scope="col" className={`${cell} font-medium text-muted`}>
                {content}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {body.map(([heading, ...contents], row) => (
            <tr key={row}>
              <th scope="row" className={`${cell} font-semibold`}>
                {heading}
              </th>
              {contents.map((content, at) => (
                <td key={at} className={`${cell} tabular-nums`}>
                  {content}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
