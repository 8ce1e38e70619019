import type { Metadata } from "next";
import type { ReactNode } from "react";
import { describeDocument, DocumentPage } from "@/app/_lib/document-page";

export const generateMetadata = (): Promise<Metadata> => describeDocument("rules");

export default function RulesPage(): ReactNode {
  return <DocumentPage name="rules" />;
}
