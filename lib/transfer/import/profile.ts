import { linksSchema } from "@/lib/content/profiles/links";
import { MAX_BIO_CHARACTERS } from "@/lib/platform/limits";
import { cut, storable } from "./names";
import { paragraphs, textToMarkdown } from "./text-to-markdown";

const MAX_LOCATION_CHARACTERS = 100;

interface Told {
  /** In Markdown. */
  bio?: string;
  location?: string | null;
  website?: string | null;
}

/** A profile here has no field for a location, so it becomes the bio's last line. */
export function profileFrom({ bio = "", location, website }: Told): {
  bio?: string;
  links?: string[];
} {
  const named = cut(location?.trim() ?? "", MAX_LOCATION_CHARACTERS);
  const place = named && `📍 ${textToMarkdown(named, { tags: false })}`;
  const room = MAX_BIO_CHARACTERS - `…\n\n${place}`.length;
  // It is cut between words, and never inside a link.
  const start =
    bio.length > room
      ? `${bio
          .slice(0, room)
          .replace(/!?\[[^\]]*(\]\([^)]*)?$|\s+\S*$/, "")
          .trimEnd()}…`
      : bio;
  return {
    bio: storable(paragraphs(start, place)) || undefined,
    links: website ? linksSchema.safeParse([website]).data : undefined,
  };
}
