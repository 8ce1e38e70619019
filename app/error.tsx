"use client";

import type { ReactNode } from "react";
import { Shell } from "@/components/site/shell";
import { Button } from "@/components/ui/button";
import { Heading } from "@/components/ui/heading";

export default function ErrorPage(): ReactNode {
  return (
    <Shell narrow>
      <Heading title="Something went wrong">This page could not be shown just now.</Heading>
      <Button onClick={() => location.reload()}>Try again</Button>
    </Shell>
  );
}
