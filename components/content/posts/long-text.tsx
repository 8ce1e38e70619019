"use client";

import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { Button } from "../../platform/ui/button";
import { toastError } from "../../platform/ui/toasts";

interface LongTextProps<Value> {
  value: Value;
  loadWhole(): Promise<Value | undefined>;
  children(value: Value): ReactNode;
}

/** Shows a post or a message. If it came as an excerpt, a button loads the whole text. */
export function LongText<Value extends { html: string; isExcerpt: boolean; version?: number }>({
  value,
  loadWhole,
  children,
}: LongTextProps<Value>): ReactNode {
  const [whole, setWhole] = useState<Value>();
  const shown = value.isExcerpt && whole && whole.version === value.version ? whole : value;
  return (
    <>
      {children(shown)}
      {shown.isExcerpt && <ReadAll onClick={() => void loadWhole().then(setWhole, toastError)} />}
    </>
  );
}

function ReadAll({ onClick }: { onClick(): void }): ReactNode {
  return (
    <Button look="outline" onClick={onClick} className="w-fit">
      {useTranslations("posts")("readAll")}
    </Button>
  );
}
