import type { Metadata } from "next";
import type { ReactNode } from "react";
import { describeDocument, DocumentPage } from "@/app/_lib/document-page";

export const generateMetadata = (): Promise<Metadata> => describeDocument("terms");

export default function TermsPage(): ReactNode {
  return <DocumentPage name="terms" />;
}
