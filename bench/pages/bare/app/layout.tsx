import type { ReactNode } from "react";

export default function Layout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en">
      <body>
        <svg display="none">
          <symbol id="icon" viewBox="0 0 24 24">
            <path d="M4 4h16v12H8l-4 4z" />
          </symbol>
        </svg>
        {children}
      </body>
    </html>
  );
}
