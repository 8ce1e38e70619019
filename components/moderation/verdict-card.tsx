import type { ReactNode } from "react";
import type { Account } from "@/lib/accounts/account";

interface VerdictCardProps {
  heading: ReactNode;
  /** What was found or reported. */
  grounds: ReactNode;
  /** The buttons that decide. */
  children: ReactNode;
}

/** Why something is in a queue, and the decision. It stays in view for as long as a long post below it does. */
export function VerdictCard({ heading, grounds, children }: VerdictCardProps): ReactNode {
  return (
    <div className="top-bar z-1 mb-3 space-y-2 rounded-xl border border-line bg-wash px-3 py-2.5 text-sm wrap-anywhere [@media(height>=35rem)]:sticky">
      <p>{heading}</p>
      {grounds}
      {children}
    </div>
  );
}

export function Reports({
  reports,
}: {
  reports: { account: Account; reason: string }[];
}): ReactNode {
  return (
    <div className="max-h-28 space-y-1 overflow-y-auto empty:hidden">
      {reports.map(({ account, reason }, at) => (
        <p key={at}>
          <a href={`/u/${account.handle}`} className="text-muted underline">
            @{account.handle}
          </a>{" "}
          <bdi>{reason}</bdi>
        </p>
      ))}
    </div>
  );
}
