// The Latin letters of the two fonts, which every page preloads. `app/styles/fonts.css` has the other scripts.
import localFont from "next/font/local";

// With "optional", a font that comes late is kept for the next page, so no text is ever wrapped again under the reader.
const inter = localFont({
  src: "../../node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2",
  weight: "100 900",
  display: "optional",
  adjustFontFallback: false,
  variable: "--inter",
});
const sourceSerif = localFont({
  src: "../../node_modules/@fontsource/source-serif-4/files/source-serif-4-latin-700-normal.woff2",
  weight: "700",
  display: "optional",
  adjustFontFallback: false,
  variable: "--source-serif",
});

export const FONT_CLASSES = `${inter.variable} ${sourceSerif.variable}`;
