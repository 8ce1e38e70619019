// Links that people type, and that others will follow.

/** In "example.org:8080", what precedes the colon is a host. */
const SCHEME = /^[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))/i;

export function withScheme(typed: string): string {
  const address = typed.trim();
  return SCHEME.test(address) ? address : `https://${address}`;
}

/** A user name is refused, because "https://bank.example@other.example" misleads. So are invisible characters. */
export function isWebAddress(link: string): boolean {
  if (!/^https?:\/\/[^/@?#]+(?:[/?#]|$)/i.test(link) || /[\s\\\p{Cc}\p{Cf}]/u.test(link))
    return false;
  return URL.canParse(link);
}
