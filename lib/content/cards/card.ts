import { z } from "zod";
import type { StoredCard, StoredMedia } from "@/db/schema/posts";
import { runtime } from "@/lib/platform/process/runtime";
import { privateUrlOf, publicUrlOf } from "@/lib/platform/storage/url";

export const cardSchema = z
  .object({
    url: z.string(),
    host: z.string(),
    title: z.string(),
    description: z.string(),
    imageUrl: z.string().nullable().describe("A square copy, on this site."),
  })
  .meta({ id: "Card" });
export type CardView = z.output<typeof cardSchema>;

export type OwnLink = Extract<StoredCard, { path: string }>;

/** Gives undefined for a link to another site. */
export function ownLinkOf(url: string): OwnLink | undefined {
  const { host, pathname, search } = new URL(url);
  return host === new URL(runtime().config.url).host ? { url, path: pathname + search } : undefined;
}

export const imagesOf = (
  card: StoredCard | null | undefined,
): Pick<StoredMedia, "id" | "file">[] =>
  card && "image" in card && card.image ? [card.image] : [];

export const hostOf = (url: string): string => new URL(url).host.replace(/^www\./, "");

/** Gives undefined for a link to this site. `describeOwnLinks` makes those cards. */
export function showCard(
  card: StoredCard,
  { isPublic }: { isPublic: boolean },
): CardView | undefined {
  if ("path" in card) return undefined;
  const { url, title, description, image } = card;
  const imageUrl = image ? (isPublic ? publicUrlOf : privateUrlOf)(image.file) : null;
  return { url, host: hostOf(url), title, description, imageUrl };
}
