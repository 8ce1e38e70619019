import type { ReactNode } from "react";

interface PanelProps {
  /** For a link that leads to it. */
  id?: string;
  title: string;
  text?: string;
  children: ReactNode;
}

export function Panel({ id, title, text, children }: PanelProps): ReactNode {
  return (
    <section
      id={id}
      className="bleed scroll-mt-bar space-y-3 border-b border-line py-5 last:border-0"
    >
      <h2 className="font-serif text-lg font-bold wrap-anywhere">{title}</h2>
      {text && <p className="text-sm text-muted">{text}</p>}
      {children}
    </section>
  );
}
