import type { ReactNode } from "react";

const PATHS = {
  prev: "M10 3 5 8l5 5",
  next: "m6 3 5 5-5 5",
  menu: "M2 4h12M2 8h12M2 12h12",
  sliders: "M5 2v12M11 2v12M2.5 5.5h5M8.5 10.5h5",
};

export function Icon({ name }: { name: keyof typeof PATHS }): ReactNode {
  return (
    <svg
      viewBox="0 0 16 16"
      aria-hidden
      strokeLinecap="round"
      className="size-4 fill-none stroke-current stroke-[1.75]"
    >
      <path d={PATHS[name]} />
    </svg>
  );
}

/** A page with its corner turned down. */
export function Mark({ className }: { className: string }): ReactNode {
  return (
    <svg viewBox="0 0 24 24" aria-hidden className={className}>
      <path
        className="fill-current"
        d="M5 2h8.5L21 9.5V20a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2Z"
      />
      <path className="fill-paper/70" d="M13.5 2 21 9.5h-5.5a2 2 0 0 1-2-2Z" />
    </svg>
  );
}
