import { clsx } from "clsx";
import { useTranslations } from "next-intl";
import { useLayoutEffect, useRef, useState, type KeyboardEvent, type ReactNode } from "react";
import type { MediaView } from "@/lib/content/media/view";
import { closeOnBack } from "../../list/screen/close-on-back";
import { Button } from "../../platform/ui/button";
import { Icon } from "../../platform/ui/icon";

interface LightboxProps {
  media: MediaView[];
  /** Of the image to start at. */
  url: string;
  onClose(): void;
}

/** A post's images at full size. They lie in a strip that snaps to each, so the browser itself handles a swipe. */
export function Lightbox({ media, url, onClose }: LightboxProps): ReactNode {
  const t = useTranslations();
  const dialog = useRef<HTMLDialogElement>(null);
  const strip = useRef<HTMLDivElement>(null);
  const leaveEntry = useRef<() => void>(undefined);
  const images = media.filter(({ kind }) => kind === "image");
  const [start] = useState(images.findIndex((image) => image.url === url));
  const [index, setIndex] = useState(start);
  const alt = images[index]?.alt;

  function show(at: number): void {
    strip.current?.scrollTo(at * strip.current.clientWidth, 0);
  }
  useLayoutEffect(() => {
    dialog.current?.showModal();
    leaveEntry.current ??= closeOnBack(() => dialog.current?.close());
    show(start);
  }, [start]);

  function step(by: number): void {
    const to = (index + by + images.length) % images.length;
    setIndex(to);
    show(to);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    step(by);
  }

  return (
    <dialog
      ref={dialog}
      aria-label={t("media.image")}
      onClose={() => {
        leaveEntry.current?.();
        onClose();
      }}
      onKeyDown={onKeyDown}
      className="fixed inset-0 m-0! flex size-full max-h-none max-w-none flex-col overflow-hidden overscroll-contain bg-[#0e0d0c] text-[#ebe7df] not-open:hidden"
    >
      <form
        method="dialog"
        className="flex items-center gap-2 p-2 *:[button]:border-0 *:[button]:bg-[#2b2925]"
      >
        <Button
          look="outline"
          type="submit"
          aria-label={t("site.close")}
          className="order-last ml-auto"
        >
          <Icon name="close" />
        </Button>
        {images.length > 1 && (
          <>
            <Button look="outline" aria-label={t("media.previous")} onClick={() => step(-1)}>
              <Icon name="prev" />
            </Button>
            <span role="status" className="text-sm tabular-nums">
              {index + 1} / {images.length}
            </span>
            <Button look="outline" aria-label={t("media.next")} onClick={() => step(1)}>
              <Icon name="next" />
            </Button>
          </>
        )}
      </form>
      <div
        ref={strip}
        onScroll={({ currentTarget: { scrollLeft, clientWidth } }) =>
          setIndex(Math.round(scrollLeft / clientWidth))
        }
        className="flex min-h-0 grow snap-x snap-mandatory overflow-x-auto overscroll-contain [scrollbar-width:none]"
      >
        {images.map((image, at) => (
          <div
            key={image.id}
            tabIndex={at === index ? 0 : -1}
            aria-hidden={at !== index}
            className="w-full shrink-0 snap-center snap-always overflow-y-auto overscroll-y-contain -outline-offset-2"
          >
            <img
              src={image.url}
              alt={image.alt || t("media.image")}
              loading={Math.abs(at - index) > 1 ? "lazy" : undefined}
              className={clsx("mx-auto", !isTall(image) && "size-full object-scale-down")}
            />
          </div>
        ))}
      </div>
      {images.some((image) => image.alt) && (
        <p
          dir="auto"
          aria-hidden
          className="m-3 line-clamp-3 h-15 shrink-0 text-center text-sm wrap-anywhere"
        >
          {alt}
        </p>
      )}
    </dialog>
  );
}

/** Such an image scrolls, and is not shrunk to fit. */
function isTall({ width, height }: MediaView): boolean {
  return (height ?? 0) > 2 * (width ?? 0);
}
