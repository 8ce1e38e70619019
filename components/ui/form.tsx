"use client";

import { useMutation } from "@tanstack/react-query";
import { useId, type ComponentProps, type ReactNode, type SubmitEvent } from "react";
import { Button } from "./button";
import { useHydrated } from "./use-hydrated";

export type Fields = Record<string, string>;

interface FormProps {
  verb: string;
  /** If it fails, its message is shown and the fields keep what was typed. */
  submit(fields: Fields): Promise<unknown>;
  onCancel?: () => void;
  children?: ReactNode;
}

export function Form({ verb, submit, onCancel, children }: FormProps): ReactNode {
  const sending = useMutation({ mutationFn: submit });
  const isReady = useHydrated() && !sending.isPending;

  function onSubmit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    sending.mutate(Object.fromEntries(new FormData(event.currentTarget)) as Fields);
  }

  return (
    <form method="post" onSubmit={onSubmit} className="space-y-3">
      {children}
      <Problem error={sending.error} />
      <div className="flex gap-2">
        <Button type="submit" disabled={!isReady} className={onCancel ? "" : "grow"}>
          {verb}
        </Button>
        {onCancel && (
          <Button look="quiet" onClick={onCancel}>
            Cancel
          </Button>
        )}
      </div>
    </form>
  );
}

export function Problem({ error }: { error: Error | null }): ReactNode {
  if (!error) return null;
  return (
    <p role="alert" className="rounded-lg bg-highlight px-3 py-2 text-sm wrap-anywhere">
      {error.message}
    </p>
  );
}

export const INPUT =
  "block w-full rounded-lg border border-line bg-card px-3 py-2 placeholder:text-muted";

type FieldProps = ComponentProps<"input"> & { label: string; hint?: string };

export function Field({ label, hint, ...props }: FieldProps): ReactNode {
  const hintId = useId();
  return (
    <div className="space-y-1">
      <label className="block space-y-1">
        <span className="block text-sm font-medium">{label}</span>
        <input className={INPUT} aria-describedby={hint && hintId} {...props} />
      </label>
      {hint && (
        <p id={hintId} className="text-sm text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}
