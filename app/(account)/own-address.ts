/** The address if it is one of this dashboard's, so that no link can use signing in to lead elsewhere. */
export function ownAddress(address = ''): string {
  return /^\/(?![/\\])[!-~]*$/.test(address) ? address : '/';
}
