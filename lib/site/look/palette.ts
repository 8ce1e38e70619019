/** The colours of `globals.css`, light and then dark, for what cannot load that file. A test compares them. */
export const PALETTE = {
  paper: ["#f6f4ee", "#161513"],
  card: ["#ffffff", "#1f1e1b"],
  wash: ["#eeeae1", "#2b2925"],
  line: ["#e5e0d6", "#37342f"],
  ink: ["#211e1a", "#ebe7df"],
  muted: ["#69635a", "#a8a196"],
  accent: ["#ad431a", "#f0956b"],
  "on-accent": ["#ffffff", "#1f130d"],
} as const;
