import type { ReactNode } from "react";
import { Shell } from "@/components/site/shell";
import { buttonStyle } from "@/components/ui/button";
import { Heading } from "@/components/ui/heading";

export default function NotFound(): ReactNode {
  return (
    <Shell narrow>
      <Heading title="Nothing here">This page does not exist, or it has been deleted.</Heading>
      <a href="/" className={buttonStyle("outline")}>
        Go to the forums
      </a>
    </Shell>
  );
}
