"use client";

import type { ReactNode } from "react";
import { api } from "@/components/api/client";
import { Form } from "@/components/ui/form";

export function BecomeAdmin({ token, handle }: { token: string; handle: string }): ReactNode {
  async function redeem(): Promise<void> {
    await api("POST", "/auth/admin-link", { body: { token } });
    location.replace("/");
  }
  return <Form verb={`Make @${handle} the admin`} submit={redeem} />;
}
