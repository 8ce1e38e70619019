// An image is stored as a link. Whether it is shown is decided with each reading, so that it follows the admin's
// choice and the post's audience.
import type { MediaView } from "@/lib/content/media/view";
import { escapeText } from "./excerpt";
import { LINK_REL } from "./links";
import type { Markdown } from "./parser";

export function imagesAsLinks({ renderer, utils }: Markdown): void {
  renderer.rules.image = (tokens, index, options, env) => {
    const image = tokens[index];
    const source = utils.escapeHtml(String(image?.attrGet("src") ?? ""));
    const label = utils.escapeHtml(
      renderer.renderInlineAsText(image?.children ?? [], options, env),
    );
    if (image?.meta?.isInLink) return `<span class="image">${label || source}</span>`;
    return `<a class="image" href="${source}" rel="${LINK_REL}">${label || source}</a>`;
  };
}

const REMOTE_IMAGE = /<a class="image" href="(https?:\/\/[^"]*)" rel="[^"]*">([^<]*)<\/a>/gi;
const OWN_IMAGE = /<a class="image" href="(\/media\/\w+\.webp)" rel="[^"]*">([^<]*)<\/a>/g;

/** Loading such an image tells another site who reads the post. */
export const showRemoteImages = (html: string): string =>
  html.replace(REMOTE_IMAGE, '<img src="$1" alt="$2" loading="lazy" referrerpolicy="no-referrer">');

/** Shows those of a post's own images that its text names, each once, and marks them as `isInline`. */
export function showOwnImages(
  html: string,
  media: MediaView[],
): { html: string; media: MediaView[] } {
  if (media.length === 0) return { html, media };
  const inline = new Set<MediaView>();
  const shown = html.replace(OWN_IMAGE, (link, path: string, label: string) => {
    const image = media.find((it) => it.url.endsWith(path) && !inline.has(it));
    if (!image) return link;
    inline.add(image);
    const { url, previewUrl, width, height } = image;
    const alt = escapeText(image.alt) || (label === path ? "" : label);
    const shape = `--width:${width};--height:${height}`;
    return `<a class="picture" href="${url}" style="${shape}"><img src="${previewUrl}" alt="${alt}" loading="lazy"></a>`;
  });
  return {
    html: shown,
    media: media.map((it) => (inline.has(it) ? { ...it, isInline: true } : it)),
  };
}
