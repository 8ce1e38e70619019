import { useRef, type ReactNode } from "react";
import { Form, INPUT, type Fields } from "@/components/ui/form";

interface ComposerProps {
  label: string;
  verb: string;
  initial?: string;
  /** The key is the same for as long as the text is, so sending again after a lost answer is safe. */
  send(fields: Fields, idempotencyKey: string): Promise<void>;
  onCancel(): void;
  /** Fields that come before the text. */
  children?: ReactNode;
}

export function Composer({
  label,
  verb,
  initial,
  send,
  onCancel,
  children,
}: ComposerProps): ReactNode {
  const attempt = useRef({ text: "", key: "" });

  function submit(fields: Fields): Promise<void> {
    const text = JSON.stringify(fields);
    if (attempt.current.text !== text) attempt.current = { text, key: randomKey() };
    return send(fields, attempt.current.key);
  }

  return (
    <Form verb={verb} submit={submit} onCancel={onCancel}>
      {children}
      <textarea
        name="body"
        aria-label={label}
        placeholder={`${label}, in Markdown`}
        defaultValue={initial}
        autoFocus={!children}
        required
        className={`${INPUT} field-sizing-content max-h-[50dvh] min-h-28`}
      />
    </Form>
  );
}

/** Not `randomUUID`, which a site served over plain HTTP does not have. */
function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
