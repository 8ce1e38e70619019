/** Someone who is invited signs in with the invitation's page as the path to return to. This gives its code. */
export function invitationIn(next: string): string | undefined {
  return /^\/invite\/([A-Za-z0-9]{1,64})$/.exec(next)?.[1];
}
