// One document for every reader, which needs no other file. Its script picks the language and the theme.
import { escapeText } from "@/lib/content/markdown/excerpt";
import { PALETTE } from "@/lib/site/look/palette";
import en from "@/locales/en.json";
import zh from "@/locales/zh.json";

const COLOURS = Object.entries(PALETTE).map(
  ([name, [light, dark]]) => `--${name}: light-dark(${light}, ${dark});`,
);

const STYLES = `
html { ${COLOURS.join(" ")} color-scheme: light dark; background: var(--paper); color: var(--ink);
  font: 15.5px/1.6 system-ui, "Segoe UI", Roboto, "PingFang SC", "Noto Sans CJK SC", "Microsoft YaHei", sans-serif; }
html[data-theme="light"] { color-scheme: light; }
html[data-theme="dark"] { color-scheme: dark; }
html[lang="en"] section[lang="zh-CN"], html[lang="zh-CN"] section[lang="en"] { display: none; }
body { display: grid; place-items: center; box-sizing: border-box; min-height: 100dvh; margin: 0; padding: 24px; }
main { position: relative; box-sizing: border-box; width: 100%; max-width: 400px; padding: 40px 32px 32px;
  border: 1px solid var(--line); border-radius: 16px; background: var(--card); }
main::before { content: ""; position: absolute; top: -1px; right: -1px; width: 56px; height: 56px;
  border-bottom-left-radius: 14px; background: linear-gradient(to top right, var(--accent) 49.4%, var(--paper) 50.6%); }
.lines { display: grid; gap: 10px; margin-bottom: 32px; }
.lines i { width: 62%; height: 8px; border-radius: 4px; background: var(--line); }
.lines i:nth-child(2) { width: 78%; opacity: 0.7; }
.lines i:nth-child(3) { width: 44%; opacity: 0.4; }
h1 { margin: 0; font: 700 26px/1.25 Charter, "Bitstream Charter", Georgia, "Noto Serif CJK SC", "Songti SC", serif; }
p { margin: 10px 0 28px; color: var(--muted); }
button { width: 100%; min-height: 44px; border: 0; border-radius: 10px; background: var(--accent);
  color: var(--on-accent); font: inherit; font-weight: 600; cursor: pointer; }
button:hover { opacity: 0.9; }
button:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }`;

/** A browser says that it is online a moment before its network works, and says nothing when the site itself is back. */
const PROBE_MS = 5000;

// It chooses as `localeOf` and `themeOf` do. A reload keeps the address and the reader's place in the history.
const SCRIPT = String.raw`
const root = document.documentElement;
const cookie = (name) => document.cookie.match("(?:^|; )" + name + "=([^;]*)")?.[1];
const wanted = /\b(en|zh)\b/i.exec([cookie("locale"), ...navigator.languages].join());
root.lang = wanted?.[1].toLowerCase() === "zh" ? "zh-CN" : "en";
root.dataset.theme = cookie("theme") ?? "auto";
addEventListener("DOMContentLoaded", () => {
  document.title = document.querySelector("section:lang(" + root.lang + ") h1").textContent;
});
const retry = () => (location.pathname === "/offline" ? location.replace("/") : location.reload());
addEventListener("click", ({ target }) => target.closest("button") && retry());
const retryIfReachable = () => fetch("/offline", { method: "HEAD", cache: "no-store" }).then(retry, () => {});
addEventListener("online", retryIfReachable);
if (location.pathname !== "/offline") setInterval(retryIfReachable, ${PROBE_MS});`;

const section = (lang: string, { title, text, retry }: typeof en.offline): string => `
<section lang="${lang}">
<h1>${escapeText(title)}</h1>
<p>${escapeText(text)}</p>
<button type="button">${escapeText(retry)}</button>
</section>`;

export const offlinePage = (nonce: string): string => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>${escapeText(en.offline.title)}</title>
<link rel="icon" href="data:,">
<style>${STYLES}</style>
<script nonce="${nonce}">${SCRIPT}</script>
<main>
<div class="lines"><i></i><i></i><i></i></div>${section("en", en.offline)}${section("zh-CN", zh.offline)}
</main>
</html>`;
