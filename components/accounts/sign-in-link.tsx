"use client";

import type { ComponentProps, MouseEvent, ReactNode } from "react";
import { withParams } from "../platform/api/client";

const SIGN_IN_PAGES = ["/sign-in", "/sign-up"];

/** The URL is read on click, because scrolling changes it. */
function leadBackHere({ currentTarget }: MouseEvent<HTMLAnchorElement>): void {
  const { pathname, search } = location;
  currentTarget.href = SIGN_IN_PAGES.includes(pathname)
    ? `/sign-in${search}`
    : withParams("/sign-in", { next: pathname + search });
}

/** The props of a `SignInLink`, for a row that has several. */
export const TO_SIGN_IN = { href: "/sign-in", rel: "nofollow", onClick: leadBackHere };

/** A sign-in link that returns to the current URL. */
export function SignInLink(props: ComponentProps<"a">): ReactNode {
  return <a {...TO_SIGN_IN} {...props} />;
}
