/** Accepts only this dashboard's own addresses, so that a sign-in link cannot redirect to another site. */
export function ownAddress(address = ''): string {
  return /^\/(?![/\\])[!-~]*$/.test(address) ? address : '/';
}
