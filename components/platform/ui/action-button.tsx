"use client";

import { useState, type ComponentProps, type ReactNode } from "react";
import { Button } from "./button";
import { Form, Problem } from "./form";
import { ReasonForm } from "./reason-form";
import { useHydrated } from "./use-hydrated";
import { useSubmit } from "./use-submit";

interface ActionButtonProps extends Pick<ComponentProps<typeof Button>, "look"> {
  act(reason: string): Promise<unknown>;
  /** Asks for a reason first. */
  asks?: { label: string; isOptional?: boolean };
  /** Asks for confirmation first, with this text. */
  warns?: string;
  children: string;
}

/** A button for a flex row that wraps. Its form and its error message each take a line of their own. */
export function ActionButton({
  act,
  asks,
  warns,
  look = "outline",
  children,
}: ActionButtonProps): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const acting = useSubmit(act);
  const isReady = useHydrated() && !acting.isPending;
  const onCancel = (): void => setAsking(false);
  const submit = (reason: string): Promise<void> => act(reason).then(onCancel);

  if (isAsking && asks) return <ReasonForm {...asks} verb={children} {...{ submit, onCancel }} />;
  if (isAsking) {
    return (
      <div className="w-full space-y-2">
        <p className="text-sm">{warns}</p>
        <Form verb={children} submit={() => submit("")} onCancel={onCancel} />
      </div>
    );
  }
  return (
    <>
      <Button
        look={look}
        disabled={!isReady}
        // By the second click of a double click, another button may have taken the place of the first.
        onClick={({ detail }) =>
          detail < 2 && (asks || warns ? setAsking(true) : acting.mutate(""))
        }
      >
        {children}
      </Button>
      <div className="order-last w-full empty:hidden">
        <Problem error={acting.error} />
      </div>
    </>
  );
}

export function Actions({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex flex-wrap items-center gap-2">{children}</div>;
}
