"use client";

import { useId, type ComponentProps, type ReactNode } from "react";

export const INPUT =
  "block w-full rounded-lg border border-line bg-card px-3 py-2 placeholder:text-muted";

export const SMALL_INPUT =
  "h-9 w-full min-w-0 rounded-lg border border-line bg-card px-2 placeholder:text-muted sm:text-sm";

type FieldProps = ComponentProps<"input"> & { label: string; hint?: string };

export function Field({ label, hint, ...props }: FieldProps): ReactNode {
  return (
    <Labelled {...{ label, hint }}>
      {(described) => <input dir="auto" className={INPUT} {...described} {...props} />}
    </Labelled>
  );
}

interface LabelledProps {
  label: string;
  hint: string | undefined;
  children(described: { id: string; "aria-describedby": string | undefined }): ReactNode;
}

export function Labelled({ label, hint, children }: LabelledProps): ReactNode {
  const [id, hintId] = [useId(), useId()];
  return (
    <div className="space-y-1">
      <label htmlFor={id} className="block text-sm font-medium">
        {label}
      </label>
      {children({ id, "aria-describedby": hint && hintId })}
      {hint && (
        <p id={hintId} className="text-sm text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}
