"use client";

import { useRef, type ReactNode } from "react";
import { Form, type Fields, type FormProps } from "./form";

interface ChangesFormProps<Values> extends Omit<FormProps, "submit"> {
  /** What the fields showed at first, in the shape that `read` gives. */
  stored: NoInfer<Values>;
  /** Turns the fields into the values that the API takes. */
  read(fields: Fields): Values;
  /** Gets only the values that the reader has changed. It is not called if there are none. */
  save(changes: Partial<Values>): Promise<unknown>;
  /** Runs afterwards, even if there was nothing to save. */
  onSaved?(): void;
}

/** A form that edits something stored. It sends only what was changed, so it cannot undo someone else's change. */
export function ChangesForm<Values extends object>({
  stored,
  read,
  save,
  onSaved,
  ...form
}: ChangesFormProps<Values>): ReactNode {
  const saved = useRef(stored);

  async function submit(fields: Fields): Promise<void> {
    const values = read(fields);
    const changed = Object.entries(values).filter(
      ([name, value]) =>
        value !== undefined &&
        JSON.stringify(value) !== JSON.stringify(saved.current[name as keyof Values]),
    );
    if (changed.length > 0) await save(Object.fromEntries(changed) as Partial<Values>);
    saved.current = values;
    onSaved?.();
  }
  return <Form {...form} submit={submit} />;
}
